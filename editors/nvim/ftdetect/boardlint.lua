-- Patterns, because the `extension` table knows only one letter case.
vim.filetype.add({
  pattern = {
    [".*%.[gG][oO][mM][oO][kK][uU]"] = "gomoku",
    [".*%.[gG][oO]9"] = "go9",
  },
})
