#!/usr/bin/env bash
# Usage: rootless.sh SOURCE-TARBALL BINARY-TARBALL PROGRAM
# Builds and installs as the README says to without root, and checks that it used no system package.
set -euo pipefail
source=$(realpath "$1") binary=$(realpath "$2") native=$(realpath "$3")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir source binary
tar -xzf "$source" -C source --strip-components=1
tar -xzf "$binary" -C binary --strip-components=1

source/src/toolchain.sh tools binary
env -u MAKEFLAGS -u MAKELEVEL tools/bin/make -s -C source TOOLCHAIN="$work/tools" NVCC= CFLAGS=-O0 CCACHE= \
    install PREFIX="$work/local" >/dev/null
if ldd local/bin/ecotone | grep -vE "$work/tools|lib(c|m|dl|rt|pthread)\.so|ld-linux|linux-vdso" ||
    grep -rl --include='*.d' ' /usr/' source/build; then
    echo "the build used the system's packages" >&2
    exit 1
fi
arguments=(run blobs --seed 1 --ticks 50 --hash)
local/bin/ecotone "${arguments[@]}" | cmp - <("$native" "${arguments[@]}")
[ ! -e local/bin/ecotone-mpi ] || mpiexec -n 2 local/bin/ecotone-mpi sweep blobs --ticks 1 --replicates 2 --no-plots --out s >/dev/null
echo "without root: built from conda-forge's packages, installed and ran"
