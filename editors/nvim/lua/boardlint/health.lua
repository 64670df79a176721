--- `:checkhealth boardlint`
local binary = require("boardlint.binary")

local M = {}

local VERSION_TIMEOUT_MS = 10000

local function check_binary()
  local name = binary.name()
  if not name then
    vim.health.info("A function in your configuration starts the server")
    return
  end
  local path = vim.fn.exepath(name)
  if path == "" then
    vim.health.error(("Cannot find `%s`"):format(name), binary.advice)
    return
  end
  local has_started, process = pcall(vim.system, { path, "--version" }, { text = true })
  local result = has_started and process:wait(VERSION_TIMEOUT_MS) or nil
  if result and result.code == 0 then
    vim.health.ok(("%s at %s"):format(vim.trim(result.stdout or ""), path))
  else
    vim.health.error(("`%s --version` failed: %s"):format(path, result and result.stderr or process), binary.advice)
  end
end

local function check_filetypes()
  for _, filetype in ipairs(require("boardlint.filetypes")) do
    local found = vim.filetype.match({ filename = "board." .. filetype })
    if found == filetype then
      vim.health.ok(("*.%s files are recognised"):format(filetype))
    else
      vim.health.error(
        ("*.%s files get the file type `%s`"):format(filetype, found or ""),
        "Add the plugin to 'runtimepath' during start-up: see :help boardlint-install"
      )
    end
  end
end

local function report_clients()
  local clients = vim.lsp.get_clients({ name = "boardlint" })
  if #clients == 0 then
    vim.health.info("The server is not running. It starts with the first board file.")
  end
  for _, client in ipairs(clients) do
    vim.health.ok(("The server is running; attached buffers: %d"):format(vim.tbl_count(client.attached_buffers)))
  end
end

function M.check()
  vim.health.start("boardlint")
  if vim.fn.has("nvim-0.11") == 0 then
    vim.health.error("boardlint needs Neovim 0.11 or later")
    return
  end
  check_binary()
  check_filetypes()
  report_clients()
end

return M
