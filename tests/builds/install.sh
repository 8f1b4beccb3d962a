#!/usr/bin/env bash
# Installs from a git URL and from each tarball, outside the checkout, and runs a world from each.
set -euo pipefail
checkout=$PWD
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
cd "$outside"
arguments=(run blobs --seed 1 --ticks 50 --hash)
"$checkout/build/ecotone" "${arguments[@]}" >expected
XDG_CACHE_HOME=$outside/cache "$checkout/build/ecotone" run wolfsheep "${arguments[@]:2}" >expected-own

check_installation() {
    "$1/bin/ecotone" "${arguments[@]}" | cmp - expected
    "$1/bin/ecotone" run "$1/share/ecotone/presets/hunt.ini" --seed 1 --ticks 1 >/dev/null
    rm -rf cache mine.c
    "$1/bin/ecotone" new mine --from wolfsheep 2>/dev/null
    XDG_CACHE_HOME=$outside/cache XDG_STATE_HOME=$outside/cache \
        "$1/bin/ecotone" run mine.c "${arguments[@]:2}" | cmp - expected-own
    test -s "$1/include/ecotone.h"
    test -s "$1/share/man/man1/ecotone.1"
    test -s "$1/share/bash-completion/completions/ecotone"
}

# `make dist` has already built the kernels, so these builds leave them out and do not optimise.
install_from() {
    make -s -C "$1" install PREFIX="$outside/my prefix" NVCC= CFLAGS=-O0 STRICT= >/dev/null
    check_installation "my prefix"
    make -s -C "$1" uninstall PREFIX="$outside/my prefix"
    test -z "$(find "my prefix" -type f)"
    echo "$2: installed, ran and uninstalled"
}

git -c safe.directory='*' clone -q "file://$checkout" clone
install_from clone "a git URL"

mkdir source binary
tar -xzf "$checkout"/build/ecotone-*[0-9].[0-9].tar.gz -C source --strip-components=1
install_from source "the source tarball"

tar -xzf "$checkout"/build/ecotone-*-linux-*.tar.gz -C binary --strip-components=1
check_installation binary
echo "the binary tarball: ran"
