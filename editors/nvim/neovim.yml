# What selene must know of Neovim. lua-language-server checks the calls themselves.
base: lua51
globals:
  vim:
    any: true
