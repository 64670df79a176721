# shellcheck shell=bash
# Sourced by `lint` and `test`: finds the programs that they need, or installs pinned ones.

editors=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
tools=${BOARDLINT_TOOLS:-$(dirname "$editors")/target/tools}
[[ $tools == /* ]] || tools=$PWD/$tools

fail() {
  echo "error: $*" >&2
  exit 1
}

# find_tool PROGRAM VERSION
# Prints the path of a PROGRAM of the same major and minor version: the one on PATH, else conda-forge's.
find_tool() {
  local program=$1 version=$2
  local series=${version%.*} prefix=$tools/$program-$version
  if [[ $("$program" --version 2>/dev/null) =~ (^|[[:space:]v])"$series". ]]; then
    command -v "$program"
    return
  fi
  # The mark tells a finished installation from an interrupted one.
  if [[ ! -e $prefix/.installed ]]; then
    command -v micromamba >/dev/null ||
      fail "$program $series is needed: put it on PATH, or install micromamba so that this script can fetch it"
    echo "Installing $program $version into $prefix" >&2
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge \
      "$program=$version" >&2 || fail "micromamba could not install $program $version: put it on PATH instead"
    touch "$prefix/.installed"
  fi
  echo "$prefix/bin/$program"
}

# Prints the folder of a Rust that has the standard library for WebAssembly, and its source for any other target.
find_cross_rust() {
  local version=1.96.0
  local prefix=$tools/rust-$version
  if [[ ! -e $prefix/.installed ]]; then
    command -v micromamba >/dev/null || fail "micromamba is needed, to fetch a Rust for other targets"
    echo "Installing Rust $version into $prefix" >&2
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge \
      {rust,rust-src,rust-std-wasm32-unknown-unknown}"=$version" >&2 || fail "micromamba could not install Rust $version"
    touch "$prefix/.installed"
  fi
  echo "$prefix/bin"
}

install_node_modules() {
  command -v npm >/dev/null || fail "Node.js 20 or later is needed, with npm"
  node "$editors/vscode/scripts/install.mjs" >&2 || fail "npm could not install the extension's dependencies"
}
