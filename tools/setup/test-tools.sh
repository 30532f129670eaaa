#!/bin/sh
# Usage: test-tools.sh TOOL...
# Installs those of the named tools that are missing: chromium, firefox, clang-format, clang-tidy,
# sanitizers (clang with its run-time libraries), parallel (GNU's).
. "$(dirname "$0")/common.sh"

has_sanitizers() {
  probe=$(mktemp)
  echo 'int main(void) { return 0; }' |
    "${CLANG:-clang}" -fsanitize=address,undefined -x c - -o "$probe" 2>/dev/null && found=0 || found=1
  rm -f "$probe"
  return "$found"
}

is_present() {
  case $1 in
  chromium | firefox) node "$(dirname "$0")/find-browser.js" "$1" >/dev/null 2>&1 ;;
  sanitizers) has_sanitizers ;;
  *) have "$1" ;;
  esac
}

debian_packages() {
  case $1 in
  chromium) echo chromium fonts-dejavu-core ;;
  firefox) echo firefox-esr ;;
  sanitizers)
    if have clang; then
      echo "libclang-rt-$(clang -dumpversion | cut -d . -f 1)-dev"
    else
      echo clang libclang-rt-dev
    fi
    ;;
  *) echo "$1" ;;
  esac
}

missing=
packages=
for tool in "$@"; do
  if ! is_present "$tool"; then
    missing="$missing $tool"
    packages="$packages $(debian_packages "$tool")"
  fi
done
[ -z "$missing" ] || apt_install $packages || fail "please install:$missing"
