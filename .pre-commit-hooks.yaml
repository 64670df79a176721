- id: boardlint-check
  name: boardlint check
  description: Lints Gomoku and 9x9 Go board files.
  entry: boardlint check --force-exclude
  language: rust
  files: '(?i)\.(gomoku|go9)$'
  require_serial: true

- id: boardlint-format
  name: boardlint format
  description: Rewrites Gomoku and 9x9 Go boards in the clean form.
  entry: boardlint format --force-exclude
  language: rust
  files: '(?i)\.(gomoku|go9)$'
  require_serial: true
