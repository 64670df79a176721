--- Neovim keeps the kind of line end, and whether the last line has one, in options rather than in the text. It
--- neither tells a server when they change, nor lets an edit change them.
local M = {}

--- Sends the text anew whenever its line ends have changed.
---@param client vim.lsp.Client
---@param buffer integer
---@param group integer
function M.attach(client, buffer, group)
  local function state()
    return { vim.bo[buffer].fileformat, vim.bo[buffer].endofline }
  end
  local sent = state()
  local resend = vim.schedule_wrap(function()
    if not vim.lsp.buf_is_attached(buffer, client.id) or vim.deep_equal(state(), sent) then
      return
    end
    sent = state()
    local line_end = ({ unix = "\n", dos = "\r\n", mac = "\r" })[vim.bo[buffer].fileformat]
    local text = table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), line_end)
    local uri = vim.uri_from_bufnr(buffer)
    client:notify("textDocument/didClose", { textDocument = { uri = uri } })
    client:notify("textDocument/didOpen", {
      textDocument = {
        uri = uri,
        languageId = vim.bo[buffer].filetype,
        version = vim.lsp.util.buf_versions[buffer],
        text = vim.bo[buffer].endofline and text .. line_end or text,
      },
    })
  end)
  local options = { "fileformat", "endofline" }
  vim.api.nvim_create_autocmd("OptionSet", { group = group, pattern = options, callback = resend })
  vim.api.nvim_create_autocmd({ "TextChanged", "FileChangedShellPost" }, {
    group = group,
    buffer = buffer,
    callback = resend,
  })
  vim.api.nvim_create_autocmd("BufWritePost", {
    group = group,
    buffer = buffer,
    callback = function()
      -- Writing has added the last line end to the file, but not to the buffer.
      if vim.bo[buffer].fixendofline and not vim.bo[buffer].binary and not vim.bo[buffer].modified then
        vim.bo[buffer].endofline = true
      end
      resend()
    end,
  })
end

--- Whether the edits replace every line end of the buffer, and write only line feeds.
---@param buffer integer
---@param edits lsp.TextEdit[]
---@return boolean
local function converts_to_unix(buffer, edits)
  local replaced, written = 0, {}
  for _, edit in ipairs(edits) do
    replaced = replaced + edit.range["end"].line - edit.range.start.line
    table.insert(written, edit.newText)
  end
  local line_ends = vim.api.nvim_buf_line_count(buffer) - (vim.bo[buffer].endofline and 0 or 1)
  local text = table.concat(written)
  return vim.bo[buffer].fileformat ~= "unix"
    and replaced == line_ends
    and text:find("\n") ~= nil
    and not text:find("\r")
end

--- The edit that gives the last line the line end that it lacks.
---@param buffer integer
---@param edits lsp.TextEdit[]
---@param encoding string
---@return lsp.TextEdit?
local function ending_last_line(buffer, edits, encoding)
  local last = vim.api.nvim_buf_line_count(buffer) - 1
  local length = vim.str_utfindex(vim.api.nvim_buf_get_lines(buffer, last, last + 1, true)[1], encoding)
  local edit = vim.iter(edits):rfind(function(candidate)
    return candidate.range["end"].line == last and candidate.range["end"].character == length
  end)
  return not vim.bo[buffer].endofline and edit and vim.endswith(edit.newText, "\n") and edit or nil
end

--- Whether Neovim alone would apply these edits wrongly.
---@param buffer integer
---@param edits lsp.TextEdit[]
---@param encoding string
---@return boolean
function M.are_changed_by(buffer, edits, encoding)
  return converts_to_unix(buffer, edits) or ending_last_line(buffer, edits, encoding) ~= nil
end

--- Sets the options as the edits ask, and leaves in the edits only what concerns the text.
---@param buffer integer
---@param edits lsp.TextEdit[]
---@param encoding string
function M.take_from(buffer, edits, encoding)
  if converts_to_unix(buffer, edits) then
    vim.bo[buffer].fileformat = "unix"
  end
  local edit = ending_last_line(buffer, edits, encoding)
  if edit then
    edit.newText = edit.newText:gsub("\r?\n$", "")
    vim.bo[buffer].endofline = true
    vim.bo[buffer].modified = true
  end
end

return M
