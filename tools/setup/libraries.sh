#!/bin/sh
# Usage: libraries.sh DIRECTORY
# Unpacks the sources of cJSON and zlib into DIRECTORY/cjson and DIRECTORY/zlib.
. "$(dirname "$0")/common.sh"

target=$1
downloads=$cache/downloads
cjson_url=https://github.com/DaveGamble/cJSON/archive/refs/tags/v1.7.18.tar.gz
cjson_sums=3aa806844a03442c00769b83e99970be70fbef03735ff898f4811dd03b9f5ee5
zlib_url=https://github.com/madler/zlib/releases/download/v1.3.1/zlib-1.3.1.tar.gz
# Version 1.3.1 as Debian repacks it, and as its makers publish it.
zlib_sums="60dd315c07f616887caa029408308a018ace66e3d142726a97db164b3b8f69fb
  9a93b2b7dfdac77ceba5a558a580e74667dd6fede4585b91eefb60f03b72df23"

sha256() {
  if have sha256sum; then sha256sum "$1"; else shasum -a 256 "$1"; fi | cut -d ' ' -f 1
}

# Prints the downloaded file that has one of the given checksums, or fails.
verified() {
  for file in "$downloads"/*; do
    [ -f "$file" ] || continue
    case $1 in *"$(sha256 "$file")"*)
      echo "$file"
      return
      ;;
    esac
  done
  return 1
}

# Asks the machine's own Debian mirror, with private apt state: this needs no root.
download_with_apt() (
  have apt-get || exit 1
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE)' |
    awk '$2 ~ /^(bullseye|bookworm|trixie|forky|sid|stable|testing)$/ { print $1; exit }')
  [ -n "$mirror" ] || exit 1
  state=$(mktemp -d)
  trap 'rm -rf "$state"' EXIT
  mkdir -p "$state/parts" "$state/lists/partial" "$state/cache"
  echo "deb-src $mirror trixie main" >"$state/sources.list"
  set -- -qq -o "Dir::Etc::SourceList=$state/sources.list" -o "Dir::Etc::SourceParts=$state/parts" \
    -o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state/cache"
  cd "$downloads"
  apt-get "$@" update && apt-get "$@" source --download-only --tar-only cjson zlib
)

# unpack NAME CHECKSUMS URL
unpack() {
  if ! verified "$2" >/dev/null; then
    say "fetching the source of $1"
    download_with_apt >"$cache/apt-source.log" 2>&1 || true
  fi
  verified "$2" >/dev/null || curl -fsSL -o "$downloads/$1.tar.gz" "$3" || true
  tarball=$(verified "$2") || fail "found no $1 with the pinned checksum; save $3 in $downloads"
  mkdir -p "$target/$1"
  tar -xmf "$tarball" -C "$target/$1" --strip-components 1
}

mkdir -p "$downloads"
unpack cjson "$cjson_sums" "$cjson_url"
unpack zlib "$zlib_sums" "$zlib_url"
