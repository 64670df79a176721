--- Each game's name is a file type, and the extension of its files.
---@type string[]
return { "gomoku", "go9", "go13", "go19", "goban" }
