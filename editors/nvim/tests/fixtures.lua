--- Boards that several tests use.
local M = {}

function M.empty_rows(count, width)
  return (("."):rep(width) .. "\n"):rep(count)
end

M.CORNER = "# name: corner\n.......xo\n" .. M.empty_rows(7, 9) .. "o........\n"

--- The options of a test that starts with this one file open.
function M.file(name, text, options)
  return vim.tbl_extend("error", { files = { [name] = text }, open = name }, options or {})
end

return M
