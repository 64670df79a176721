--- Colours comments, directives and the count. The cells are coloured by the server's semantic tokens.
local M = {}

function M.apply()
  if vim.b.current_syntax then
    return
  end
  vim.cmd([[
    syntax spell notoplevel
    syntax match boardlintCount /^\s*\d\+\s*$/
    syntax match boardlintComment /\%(^\|\s\)\zs#.*/ contains=@Spell
    syntax match boardlintDirective /\c^\s*#\s*\%(name\|expect\|allow\|allow-file\|variant\|size\|symbols\|to-move\)\s*:/ nextgroup=boardlintValue
    syntax match boardlintValue /.\+/ contained

    highlight default link boardlintCount Number
    highlight default link boardlintComment Comment
    highlight default link boardlintDirective PreProc
    highlight default link boardlintValue Identifier
  ]])
  vim.b.current_syntax = vim.bo.syntax
end

return M
