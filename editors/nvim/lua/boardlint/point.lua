--- Keeps the coordinate under the cursor in `b:boardlint_point`, for status lines.
local M = {}

---@param client vim.lsp.Client
---@param buffer integer
function M.update(client, buffer)
  if vim.api.nvim_get_current_buf() ~= buffer then
    return
  end
  ---@param cell { point: string, board: integer }?
  local function store(_, cell)
    if vim.api.nvim_buf_is_loaded(buffer) then
      vim.b[buffer].boardlint_point = cell and cell.point or nil
      vim.cmd.redrawstatus()
    end
  end
  ---@diagnostic disable-next-line: param-type-mismatch (the annotation lists only standard methods)
  client:request("boardlint/cell", vim.lsp.util.make_position_params(0, client.offset_encoding), store, buffer)
end

return M
