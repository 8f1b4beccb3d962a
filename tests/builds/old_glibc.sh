#!/usr/bin/env bash
# Usage: old_glibc.sh TARBALL TOOLCHAIN PROGRAM
# Checks that the binary tarball runs on the toolchain's glibc 2.28, with the same results as PROGRAM.
set -euo pipefail
tarball=$(realpath "$1") toolchain=$(realpath "$2") native=$(realpath "$3")
glibc=$(echo "$toolchain"/*-conda-linux-gnu/sysroot/lib64)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
tar -xzf "$tarball" --strip-components=1
export XDG_CACHE_HOME=$work XDG_STATE_HOME=$work

newest=$(objdump -T bin/ecotone lib/ecotone/* | grep -o 'GLIBC_[0-9.]*' | sort -uV | tail -1)
[ "$(printf '%s\n' "$newest" GLIBC_2.28 | sort -V | tail -1)" = GLIBC_2.28 ] || { echo "it needs $newest" >&2; exit 1; }

# The loader may use only that glibc and the tarball, and not this machine's libraries.
old="$glibc/ld-2.28.so --inhibit-cache --library-path $glibc"
if $old --list bin/ecotone | grep -vE "$work|$glibc|linux-vdso"; then
    echo "those libraries are not in the tarball" >&2
    exit 1
fi

for source in blobs hunt wolfsheep; do
    arguments=(run "$source" --seed 1 --ticks 120 --every 60 --hash --backend cpu)
    CC=$(echo "$toolchain"/bin/*-conda-linux-gnu-gcc) $old bin/ecotone "${arguments[@]}" >old.csv
    XDG_CACHE_HOME=$work/native "$native" "${arguments[@]}" | cmp - old.csv
done
$old bin/ecotone film blobs --seed 1 --ticks 3 --out old.gif --stills stills
"$native" film blobs --seed 1 --ticks 3 --out native.gif
cmp old.gif native.gif

# The bundled ncurses has no terminal database of its own, so it must find this machine's.
until grep -qs 'tick 0' screen; do ((SECONDS < 60)) && sleep 0.1 || break; done | { cat; printf q; } |
    TERM=xterm-256color script -qefc "stty rows 24 cols 80; $old bin/ecotone blobs --ticks 0" screen >/dev/null
grep -q '38;5;' screen
echo "the tarball needs $newest, and gives the same results and a colour screen on glibc 2.28"
