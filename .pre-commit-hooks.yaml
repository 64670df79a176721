- id: boardlint-check
  name: boardlint check
  description: Lints Gomoku and Go board files.
  entry: boardlint check --force-exclude
  language: rust
  files: '(?i)\.(gomoku|go9|go13|go19|goban)$'
  require_serial: true

- id: boardlint-format
  name: boardlint format
  description: Rewrites Gomoku and Go boards in the clean form.
  entry: boardlint format --force-exclude
  language: rust
  files: '(?i)\.(gomoku|go9|go13|go19|goban)$'
  require_serial: true
