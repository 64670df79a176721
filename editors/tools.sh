# shellcheck shell=bash
# Sourced by `lint`, `test` and `web/build`: finds the programs that they need, or installs pinned ones.

editors=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
tools=${BOARDLINT_TOOLS:-$(dirname "$editors")/target/tools}
[[ $tools == /* ]] || tools=$PWD/$tools

fail() {
  echo "error: $*" >&2
  exit 1
}

# install_packages PREFIX WHAT INSTEAD PACKAGE...
install_packages() {
  local prefix=$1 what=$2 instead=$3
  shift 3
  # The mark tells a finished installation from an interrupted one.
  [[ ! -e $prefix/.installed ]] || return 0
  command -v micromamba >/dev/null ||
    fail "$what is needed: $instead, or install micromamba so that this script can fetch it"
  echo "Installing $what into $prefix" >&2
  rm -rf "$prefix"
  micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2 ||
    fail "micromamba could not install $what: $instead instead"
  touch "$prefix/.installed"
}

# apt_install PACKAGE...
apt_install() {
  local as_root=()
  (($# > 0)) || return 0
  command -v apt-get >/dev/null || fail "these are needed: $*"
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@"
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
  install_packages "$prefix" "$program $series" "put it on PATH" "$program=$version"
  echo "$prefix/bin/$program"
}

# Prints the folder of a Rust that has the standard library for WebAssembly, and its source for any other target.
find_cross_rust() {
  local version=1.96.0
  install_packages "$tools/rust-$version" "Rust for other targets" "for the playground, add its target with rustup" \
    {rust,rust-src,rust-std-wasm32-unknown-unknown}"=$version"
  echo "$tools/rust-$version/bin"
}

# install_node_modules vscode|web
install_node_modules() {
  command -v npm >/dev/null || fail "Node.js 20 or later is needed, with npm"
  # npm writes its own copy of the lock file as the last step of an installation.
  [[ $editors/$1/node_modules/.package-lock.json -nt $editors/$1/package-lock.json ]] ||
    (cd "$editors/$1" && npm ci --no-audit --no-fund --loglevel=error >&2) ||
    fail "npm could not install the dependencies of editors/$1"
}
