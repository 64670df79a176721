# A tag such as v0.1.0 gives a draft release, with a binary and a VS Code extension for each platform, and the playground.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-musl, vscode: linux-x64, binary: boardlint }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl, vscode: linux-arm64, binary: boardlint }
          - { os: macos-latest, target: x86_64-apple-darwin, vscode: darwin-x64, binary: boardlint }
          - { os: macos-latest, target: aarch64-apple-darwin, vscode: darwin-arm64, binary: boardlint }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, vscode: win32-x64, binary: boardlint.exe }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      VSCODE: ${{ matrix.vscode }}
      BINARY: ${{ matrix.binary }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 20
      - name: Check that the tag is the version
        run: |
          grep -qxF "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
          grep -qF "\"version\": \"${GITHUB_REF_NAME#v}\"" editors/vscode/package.json
      - name: Build
        run: |
          rustup target add "$TARGET"
          cargo build --locked --release --target "$TARGET"
      - name: Package
        run: |
          mkdir dist
          cp "target/$TARGET/release/$BINARY" .
          tar -czf "dist/boardlint-$TARGET.tar.gz" "$BINARY" LICENSE README.md
          node editors/vscode/scripts/package.mjs --binary "$BINARY" --target "$VSCODE" --out "dist/boardlint-$VSCODE.vsix"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist

  playground:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 20
      - run: |
          rustup target add wasm32-unknown-unknown
          editors/web/build
          cp editors/web/dist/index.html boardlint-playground.html
      - uses: actions/upload-artifact@v7
        with:
          name: playground
          path: boardlint-playground.html

  publish:
    needs: [build, playground]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --draft --generate-notes
