#!/bin/sh
# Usage: toolchain.sh DIR [PREFIX]
# Makes a toolchain for `make TOOLCHAIN=DIR`, without root: conda-forge's compilers and libraries, with
# the headers of glibc 2.28. conda-forge lacks cgif, libcsv and Random123. They are copied from PREFIX,
# which is /usr by default, and may be the unpacked binary tarball of ecotone.
set -eu
[ $# -ge 1 ] || { sed -n '2s/^# //p' "$0" >&2; exit 2; }
from=${2:-/usr}
command -v micromamba >/dev/null || { echo "This needs micromamba, from conda-forge." >&2; exit 1; }

# Prints the first of some paths that exists.
first() {
    for path in "$@"; do [ ! -e "$path" ] || { echo "$path"; return; }; done
    echo "$from has no ${1##*/}. Give the unpacked binary tarball of ecotone as PREFIX." >&2
    return 1
}
header() { first "$from/include/$1" "$from/include/ecotone/$1"; }
library() { first "$from/lib/ecotone/$1" "$from/lib/$(uname -m)-linux-gnu/$1" "$from/lib64/$1" "$from/lib/$1"; }
cgif_h=$(header cgif.h) csv_h=$(header csv.h) random123=$(header Random123)
cgif=$(library libcgif.so.0) csv=$(library libcsv.so.3)

mkdir -p "$(dirname "$1")"
to=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
[ ! -e "$to" ] || { echo "$1 exists. Delete it, or choose another folder." >&2; exit 2; }
# From 6.5 on, this ncurses names the folders of terminfo in hexadecimal, and cannot read the system's.
platform=linux-$(uname -m | sed 's/x86_64/64/')
micromamba create --yes --quiet --prefix "$to" --override-channels --channel conda-forge \
    "sysroot_$platform=2.28" "gcc_$platform=12" "gxx_$platform=12" make pkg-config ncurses=6.4 xxhash zstd libpng zlib

cp -RL "$cgif_h" "$csv_h" "$random123" "$to/include"
cp -L "$cgif" "$csv" "$to/lib"
ln -sf libcgif.so.0 "$to/lib/libcgif.so"
ln -sf libcsv.so.3 "$to/lib/libcsv.so"
printf 'Name: cgif\nDescription: GIF encoder\nVersion: 0\nLibs: -lcgif\n' >"$to/lib/pkgconfig/cgif.pc"
# Without its own database, ncurses describes terminals as the system does.
rm -rf "$to/share/terminfo" "$to/lib/terminfo"
touch "$to/ready"
