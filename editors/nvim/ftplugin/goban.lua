require("boardlint.ftplugin").apply()
