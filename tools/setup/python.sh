#!/bin/sh
# Usage: python.sh LINK
# Makes LINK point at a Python environment with what the Python package's tests and checks need.
. "$(dirname "$0")/common.sh"

link=$1
environment=$cache/python
packages="numpy gymnasium networkx pillow pytest ruff mypy setuptools pip"

install() {
  conda_create "$environment" python=3.12 $packages && return
  say "installing $packages into a virtual environment in $environment"
  python3 -m venv --clear "$environment" && "$environment/bin/python" -m pip install --quiet $packages
}

if [ "$(cat "$environment/packages" 2>/dev/null)" != "$packages" ]; then
  install || fail "could not make a Python environment; install Python 3.10 or later, with venv"
  echo "$packages" >"$environment/packages"
fi
mkdir -p "$(dirname "$link")"
ln -sfn "$environment" "$link"
