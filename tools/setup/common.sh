# Shared by the set-up scripts, which source it.
set -eu

# Toolchains live outside the checkout, so that clones and clean builds share them.
cache=${FGC_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/fgc-lab}
mkdir -p "$cache"

say() {
  echo "set-up: $*" >&2
}

fail() {
  say "$*"
  exit 1
}

have() {
  command -v "$1" >/dev/null 2>&1
}

# Prints the name of an installed conda client, or fails.
conda_client() {
  for client in micromamba mamba conda; do
    if have "$client"; then
      echo "$client"
      return
    fi
  done
  return 1
}

# conda_create PREFIX PACKAGE...: a failed attempt leaves no half-made prefix behind.
conda_create() {
  prefix=$1
  shift
  client=$(conda_client) || return 1
  say "installing $* from conda-forge into $prefix"
  rm -rf "$prefix"
  if ! "$client" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2; then
    rm -rf "$prefix"
    return 1
  fi
}

# apt_install PACKAGE...: fails where there is no apt, or no way to become root.
apt_install() {
  have apt-get || return 1
  as_root=
  if [ "$(id -u)" != 0 ]; then
    have sudo || return 1
    as_root=sudo
  fi
  say "installing $* with apt"
  $as_root apt-get -qq update >&2 || return 1
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600 \
    install --no-install-recommends "$@" >/dev/null
}
