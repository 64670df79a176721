if vim.g.loaded_boardlint then
  return
end
vim.g.loaded_boardlint = true

if vim.fn.has("nvim-0.11") == 0 then
  vim.notify("boardlint needs Neovim 0.11 or later", vim.log.levels.WARN)
  return
end

-- Not `on_attach`, which a user's own configuration would replace.
vim.api.nvim_create_autocmd("LspAttach", {
  group = vim.api.nvim_create_augroup("boardlint", {}),
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == "boardlint" then
      require("boardlint.attach").attach(client, event.buf)
    end
  end,
})

vim.lsp.enable("boardlint")
