require("boardlint.syntax").apply()
