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
    ["workspace/inlayHint/refresh"] = function(problem, params, context)
      require("boardlint.host").draw_all(vim.lsp.get_client_by_id(context.client_id))
      return vim.lsp.handlers[context.method](problem, params, context)
    end,
    ["textDocument/publishDiagnostics"] = function(...)
      require("boardlint.unnamed").on_diagnostics(...)
    end,
  },
}
