---@type vim.lsp.Config
return {
  cmd = { "boardlint", "server" },
  filetypes = vim.deepcopy(require("boardlint.filetypes")),
  -- The server finds the configuration of each file itself, so one process serves all that have a name.
  root_dir = function(buffer, on_dir)
    on_dir(require("boardlint.unnamed").root(buffer))
  end,
  handlers = {
    ["boardlint/configurationChanged"] = function()
      require("boardlint.files").ask_about_all()
    end,
    ["textDocument/publishDiagnostics"] = function(...)
      require("boardlint.unnamed").on_diagnostics(...)
    end,
  },
}
