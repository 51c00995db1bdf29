# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

# shellcheck shell=bash
# Sourced by the other scripts: finds the folders, and configures and builds.
# BUILD_DIR (default: build) and JOBS (default: as the cores and memory allow) change how.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$(realpath --canonicalize-missing "${BUILD_DIR:-$root/build}")

# Compiling one file of ITK's templates takes up to 2 GiB.
jobs=$(awk -v cores="$(nproc)" '/^MemTotal/ { fit = int($2 / 2^21); print (fit < 1 ? 1 : fit < cores ? fit : cores) }' /proc/meminfo)
jobs=${JOBS:-$jobs}

# Debian's GDCM prints pages about tools that nothing here needs, so only warnings and errors are shown.
configure() {
  local generator=(-G Ninja)
  [[ ! -e $build/CMakeCache.txt ]] || generator=()
  cmake -S "$root" -B "$build" "${generator[@]}" --log-level=WARNING "$@"
}

compile() {
  cmake --build "$build" --parallel "$jobs" "$@"
}
