#!/bin/sh
# Usage: emscripten.sh WRAPPER
# Finds or installs Emscripten, and writes WRAPPER: a script that runs that emcc.
. "$(dirname "$0")/common.sh"

wrapper=$1
version=4.0.9
settings=

is_recent() {
  "$1" --version 2>/dev/null | head -n 1 | grep -Eq '\) ([4-9]|[1-9][0-9])\.'
}

use_own() {
  for emcc in "${EMCC:-}" "${EMSDK:-}/upstream/emscripten/emcc" "$(command -v emcc || true)"; do
    if [ -n "$emcc" ] && is_recent "$emcc"; then
      emcc=$(command -v "$emcc")
      return
    fi
  done
  return 1
}

# conda-forge pairs this Emscripten with a Binaryen too old to optimise its output, so a newer one
# goes into a prefix of its own.
use_conda() {
  emcc=$cache/emscripten/bin/emcc
  [ -x "$emcc" ] || conda_create "$cache/emscripten" "emscripten=$version" || return 1
  [ -x "$cache/binaryen/bin/wasm-opt" ] || conda_create "$cache/binaryen" binaryen=121 || return 1
  settings="EM_BINARYEN_ROOT='$cache/binaryen' EM_CACHE='$cache/emscripten-cache'"
  settings="$settings PATH='$cache/emscripten/bin':\"\$PATH\""
}

use_emsdk() {
  emcc=$cache/emsdk/upstream/emscripten/emcc
  is_recent "$emcc" && return
  say "installing emsdk $version into $cache/emsdk"
  rm -rf "$cache/emsdk"
  git clone --quiet --depth 1 --branch "$version" https://github.com/emscripten-core/emsdk "$cache/emsdk" &&
    "$cache/emsdk/emsdk" install "$version" &&
    "$cache/emsdk/emsdk" activate "$version"
}

use_own || use_conda || use_emsdk ||
  fail "could not install Emscripten; install version 4 or later and set EMCC to its emcc"

say "using $emcc"
say "its first link builds system libraries, which takes a few minutes, once"
mkdir -p "$(dirname "$wrapper")"
cat >"$wrapper" <<EOF
#!/bin/sh
$settings exec '$emcc' -Wno-version-check "\$@"
EOF
chmod +x "$wrapper"
