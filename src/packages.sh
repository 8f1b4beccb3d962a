#!/bin/sh
# Usage: packages.sh check|install GROUP...
# Names or installs the Debian and Ubuntu packages that are missing. Each is looked for by what it
# provides, so one that came from elsewhere counts.
set -eu

# GROUP PACKAGE PROGRAM-OR-HEADER
needs() {
    cat <<END
build gcc ${CC:-gcc}
build libc6-dev stdio.h
build libncurses-dev curses.h
build libinih-dev ini.h
build libcsv-dev csv.h
build libxxhash-dev xxhash.h
build libzstd-dev zstd.h
build librandom123-dev Random123/threefry.h
plots gnuplot-nox gnuplot
plots fonts-dejavu-core /usr/share/fonts/*/dejavu*
test g++ ${CXX:-g++}
test libcriterion-dev criterion/criterion.h
test libvterm-dev vterm.h
test locales /usr/share/i18n/locales/de_DE
test golly bgolly
test mpich mpiexec
test libmpich-dev mpicc
lint clang-format clang-format
lint clang-tidy clang-tidy
lint libomp-dev /usr/lib/llvm-*/lib/libomp.so
lint mandoc mandoc
ci python3-venv /usr/lib/python3*/ensurepip
fuzz zstd zstd
fuzz clang clang
fuzz libclang-rt-dev /usr/lib/llvm-*/lib/clang/*/lib/*/libclang_rt.fuzzer*
processors qemu-user qemu-aarch64
processors gcc-aarch64-linux-gnu aarch64-linux-gnu-gcc
processors libc6-dev-arm64-cross /usr/aarch64-linux-gnu/include/stdio.h
END
}

present() {
    case $1 in
    /*) ls -d $1 ;;
    *.h) printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$1" | ${CC:-gcc} -E - ;;
    *) command -v "$1" ;;
    esac >/dev/null 2>&1
}

action=$1
shift
missing=$(needs | while read -r group package thing; do
    case " $* " in *" $group "*) present "$thing" || printf ' %s' "$package" ;; esac
done)
[ -n "$missing" ] || exit 0

if [ "$action" = check ] || ! command -v apt-get >/dev/null; then
    echo "These packages are missing:$missing" >&2
    echo "On Debian or Ubuntu, 'make setup' installs them." >&2
    exit 1
fi
as_root=
[ "$(id -u)" = 0 ] || as_root=sudo
echo "Installing:$missing"
$as_root apt-get update -qq
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
