#!/bin/sh
# Usage: packages.sh check|install GROUP...
# Names the packages that are missing, or on Debian and Ubuntu installs them. Each is looked for by
# what it provides, so one that came from elsewhere counts.
set -eu

# GROUP DEBIAN-PACKAGE FEDORA-PACKAGE PROGRAM-OR-HEADER. A dash means that there is no such package.
needs() {
    cat <<END
build gcc gcc ${CC:-gcc}
build pkg-config pkgconf-pkg-config ${PKG_CONFIG:-pkg-config}
build libc6-dev glibc-devel stdio.h
build libncurses-dev ncurses-devel curses.h
build libcsv-dev libcsv-devel csv.h
build libcgif-dev cgif-devel cgif.h
build libpng-dev libpng-devel png.h
build libxxhash-dev xxhash-devel xxhash.h
build libzstd-dev libzstd-devel zstd.h
build librandom123-dev Random123-devel Random123/threefry.h
plots gnuplot-nox gnuplot gnuplot
plots fonts-dejavu-core dejavu-sans-fonts /usr/share/fonts/dejavu*|/usr/share/fonts/*/dejavu*
test g++ gcc-c++ ${CXX:-g++}
test libcriterion-dev - criterion/criterion.h
test libvterm-dev libvterm-devel vterm.h
test locales glibc-locale-source /usr/share/i18n/locales/de_DE
test golly golly bgolly
test mpich mpich mpiexec
test libmpich-dev mpich-devel mpicc
lint clang-format clang-tools-extra clang-format
lint clang-tidy clang-tools-extra clang-tidy
lint libomp-dev libomp-devel /usr/lib/llvm-*/lib/libomp.so|/usr/lib64/libomp.so
lint mandoc mandoc mandoc
ci python3-venv python3 /usr/lib*/python3*/ensurepip
ci bsdutils util-linux script
fuzz zstd zstd zstd
fuzz clang clang clang
fuzz libclang-rt-dev compiler-rt /usr/lib/llvm-*/lib/clang/*/lib/*/libclang_rt.fuzzer*|/usr/lib*/clang/*/lib/*/libclang_rt.fuzzer*
processors qemu-user qemu-user qemu-aarch64
processors gcc-aarch64-linux-gnu - aarch64-linux-gnu-gcc
processors libc6-dev-arm64-cross - /usr/aarch64-linux-gnu/include/stdio.h
slurm slurmctld slurm-slurmctld /usr/sbin/slurmctld
slurm slurmd slurm-slurmd /usr/sbin/slurmd
slurm slurm-client slurm sbatch
slurm munge munge /usr/sbin/munged
hosts iproute2 iproute /usr/sbin/ip|/sbin/ip
END
}

present() {
    case $1 in
    /*) ls -d $(echo "$1" | tr '|' ' ') | grep . ;;
    *.h) printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$1" | ${CC:-gcc} ${HEADER_PATHS:-} -E - ;;
    *) command -v "$1" ;;
    esac >/dev/null 2>&1
}

action=$1
shift
family=other
! command -v dnf >/dev/null || family=fedora
! command -v apt-get >/dev/null || family=debian
missing=$(needs | while read -r group debian fedora thing; do
    case " $* " in *" $group "*) ;; *) continue ;; esac
    present "$thing" && continue
    case $family:$fedora in
    debian:*) printf ' %s' "$debian" ;;
    fedora:[!-]*) printf ' %s' "$fedora" ;;
    *) printf ' %s' "$debian" | sed 's/-dev$//' ;;
    esac
done)
[ -n "$missing" ] || exit 0

if [ "$action" = check ] || [ $family != debian ]; then
    echo "These packages are missing:$missing" >&2
    case $family in
    debian) echo "'make setup' installs them." ;;
    fedora) echo "Install them with dnf. On Rocky and RHEL, some are in the EPEL and CRB repositories." ;;
    other) echo "Install them, with their headers, under your distribution's names." ;;
    esac >&2
    echo "To build without root, or without these packages, see README.md." >&2
    exit 1
fi
as_root=
[ "$(id -u)" = 0 ] || as_root=sudo
echo "Installing:$missing"
$as_root apt-get update -qq
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
