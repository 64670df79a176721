-- Patterns, because the `extension` table knows only one letter case.
local patterns = {}
for _, filetype in ipairs(require("boardlint.filetypes")) do
  local in_any_case = filetype:gsub("%a", function(letter)
    return "[" .. letter .. letter:upper() .. "]"
  end)
  patterns[".*%." .. in_any_case] = filetype
end
vim.filetype.add({ pattern = patterns })
