--- Finds the server's executable, and says what to do if there is none.
local M = {}

M.advice = "Run `cargo install --locked --path .` in boardlint's source folder, or see :help boardlint-binary"

--- The program that the configuration starts, or nil if a function of the user's starts the server.
---@return string?
function M.name()
  local config = vim.lsp.config.boardlint
  local command = config and config.cmd
  return type(command) == "table" and command[1] or nil
end

local has_warned = false

--- Neovim itself would only write a line to its log.
function M.warn_once_if_missing()
  local name = M.name()
  if has_warned or not name or vim.fn.executable(name) == 1 then
    return
  end
  has_warned = true
  -- Deferred, or the message about the opened file would replace it. Short, or it would ask for Enter.
  vim.schedule(function()
    vim.notify(("Cannot find `%s`. To install it: :help boardlint-binary"):format(name), vim.log.levels.WARN)
  end)
end

return M
