#!/bin/sh
# Usage: bundle.sh PROGRAM DIR
# Copies the shared libraries that PROGRAM loads into DIR, apart from those of glibc.
set -eu
mkdir -p "$2"
ldd "$1" | while read -r name _ path _; do
    case $name in
    libc.so* | libm.so* | libdl.so* | librt.so* | libpthread.so* | libgcc_s.so* | *ld-linux* | linux-vdso*) ;;
    *) cp -L "$path" "$2/$name" ;;
    esac
done
