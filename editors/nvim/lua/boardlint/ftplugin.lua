--- The options of a board buffer.
local M = {}

function M.apply()
  if vim.b.did_ftplugin then
    return
  end
  vim.b.did_ftplugin = 1

  vim.bo.commentstring = "# %s"
  vim.bo.comments = ":#"
  -- A row is never prose to be broken, nor the next line of a comment.
  vim.opt_local.formatoptions:remove({ "t", "c", "r", "o" })
  -- A wrapped hint would split the board.
  vim.opt_local.wrap = false
  -- The board would jump sideways whenever the first diagnostic comes or the last one goes.
  if vim.wo.signcolumn == "auto" then
    vim.opt_local.signcolumn = "yes"
  end
  vim.b.undo_ftplugin = "setlocal commentstring< comments< formatoptions< wrap< signcolumn<"

  if vim.fn.has("nvim-0.11") == 1 then
    require("boardlint.binary").warn_once_if_missing()
  end
end

return M
