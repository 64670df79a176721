-- No root markers: the server finds the configuration of each file itself, so one process serves them all.
---@type vim.lsp.Config
return {
  cmd = { "boardlint", "server" },
  filetypes = { "gomoku", "go9" },
}
