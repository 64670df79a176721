--- Serves buffers that have no name. Neovim gives them all one address, and makes a new buffer whenever a server
--- mentions it. So each gets a server of its own, whose messages can mean no other buffer.
local M = {}

local ADDRESS = "file://"

---@param buffer integer
---@return boolean
function M.is_unnamed(buffer)
  return vim.api.nvim_buf_get_name(buffer) == ""
end

--- A root that no other buffer shares, if the buffer is unnamed. The server never looks there.
---@param buffer integer
---@return string?
function M.root(buffer)
  return M.is_unnamed(buffer) and vim.fs.joinpath(vim.fn.stdpath("run") --[[@as string]], "unnamed-" .. buffer) or nil
end

---@param client vim.lsp.Client
---@param buffer integer
---@param found lsp.Diagnostic
---@return vim.Diagnostic
local function convert(client, buffer, found)
  ---@param position lsp.Position
  local function column(position)
    local line = vim.api.nvim_buf_get_lines(buffer, position.line, position.line + 1, false)[1] or ""
    return vim.str_byteindex(line, client.offset_encoding, position.character, false)
  end
  return {
    lnum = found.range.start.line,
    col = column(found.range.start),
    end_lnum = found.range["end"].line,
    end_col = column(found.range["end"]),
    severity = found.severity,
    message = found.message,
    source = found.source,
    code = found.code,
    user_data = { lsp = found },
  }
end

---@param problem lsp.ResponseError?
---@param params lsp.PublishDiagnosticsParams
---@param context lsp.HandlerContext
function M.on_diagnostics(problem, params, context)
  local client = vim.lsp.get_client_by_id(context.client_id)
  if params.uri ~= ADDRESS or not client then
    vim.lsp.handlers[context.method](problem, params, context)
    return
  end
  for _, buffer in ipairs(vim.tbl_filter(M.is_unnamed, vim.tbl_keys(client.attached_buffers))) do
    local diagnostics = vim.tbl_map(function(found)
      return convert(client, buffer, found)
    end, params.diagnostics)
    vim.diagnostic.set(vim.lsp.diagnostic.get_namespace(client.id), buffer, diagnostics)
  end
end

--- Ends the buffer's own server once the buffer is gone, or has a name and can join the others.
---@param client vim.lsp.Client
---@param buffer integer
function M.attach(client, buffer)
  if not M.is_unnamed(buffer) or client.root_dir ~= M.root(buffer) then
    return
  end
  local group = vim.api.nvim_create_augroup("boardlint.unnamed." .. buffer, {})
  -- Not local to the buffer, which loses all such autocommands when `:write` gives it a name.
  vim.api.nvim_create_autocmd({ "BufUnload", "BufWritePost", "BufFilePost" }, {
    group = group,
    callback = vim.schedule_wrap(function()
      local is_loaded = vim.api.nvim_buf_is_loaded(buffer)
      if client:is_stopped() or is_loaded and M.is_unnamed(buffer) then
        return
      end
      vim.api.nvim_clear_autocmds({ group = group })
      if is_loaded then
        vim.lsp.buf_detach_client(buffer, client.id)
        vim.api.nvim_exec_autocmds("FileType", { group = "nvim.lsp.enable", buffer = buffer })
      end
      client:stop()
    end),
  })
end

return M
