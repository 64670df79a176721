--- Tells the server which lines are on screen. Neovim asks for the hints of a whole buffer, so its requests
--- do not show where a search is worth running.
local M = {}

--- The current window if it shows the buffer, else any that does.
---@param buffer integer
---@return integer?
local function window_of(buffer)
  if vim.api.nvim_get_current_buf() == buffer then
    return vim.api.nvim_get_current_win()
  end
  return vim.fn.win_findbuf(buffer)[1]
end

---@param client vim.lsp.Client
---@param buffer integer
function M.report(client, buffer)
  local window = window_of(buffer)
  if not window then
    return
  end
  ---@diagnostic disable-next-line: param-type-mismatch (the annotation lists only standard methods)
  client:notify("boardlint/view", {
    textDocument = { uri = vim.uri_from_bufnr(buffer) },
    range = {
      start = { line = vim.fn.line("w0", window) - 1, character = 0 },
      ["end"] = { line = vim.fn.line("w$", window), character = 0 },
    },
  })
end

return M
