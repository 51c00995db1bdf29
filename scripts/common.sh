# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

# shellcheck shell=bash
# Sourced by the other scripts: finds the folders, and configures, builds and tests.
# BUILD_DIR (default: build) and JOBS (default: as the cores and memory allow) change how.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$(realpath --canonicalize-missing "${BUILD_DIR:-$root/build}")

# So that pip's build, in a folder of its own, finds what this one has compiled.
export CCACHE_BASEDIR=$root

# Compiling one file of ITK's templates takes up to 2 GiB.
jobs=$(awk -v cores="$(nproc)" '/^MemTotal/ { fit = int($2 / 2^21); print (fit < 1 ? 1 : fit < cores ? fit : cores) }' /proc/meminfo)
jobs=${JOBS:-$jobs}

fail() {
  echo "error: $*" >&2
  exit 1
}

# Debian's GDCM prints pages about tools that nothing here needs, so only warnings and errors are shown.
configure() {
  local generator=(-G Ninja)
  [[ ! -e $build/CMakeCache.txt ]] || generator=()
  cmake -S "$root" -B "$build" "${generator[@]}" --log-level=WARNING "$@"
}

compile() {
  cmake --build "$build" --parallel "$jobs" "$@"
}

run_tests() {
  (cd "$build" && ctest --parallel "$jobs" --output-on-failure --no-tests=error "$@")
}

# Takes the folder of a Python environment, and the file of its requirements.
make_environment() {
  [[ -x $1/bin/pip ]] || python3 -m venv "$1"
  "$1/bin/pip" install --quiet --disable-pip-version-check --no-compile --requirement "$2"
}
