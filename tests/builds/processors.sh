#!/usr/bin/env bash
# Checks that emulated CPUs (x86-64 without AVX2, and Arm) give the same results as this one.
set -euo pipefail
[ "$(uname -m)" = x86_64 ] || exit 0

# Debian's Arm libraries are unpacked here, so that the machine gains no foreign architecture.
arm=build/arm
mkdir -p $arm/apt/lists/partial
apt=(-qq -o APT::Architecture=arm64 -o APT::Architectures::=arm64 -o Dir::State="$PWD/$arm/apt"
    -o Dir::State::status=/dev/null -o Dir::Cache="$PWD/$arm/apt" -o APT::Sandbox::User=root)
(cd $arm && apt-get "${apt[@]}" update && apt-get "${apt[@]}" download libcgif0 libpng16-16 zlib1g libcsv3 libxxhash0 libzstd1 libncursesw6 libtinfo6)
for package in $arm/*.deb; do dpkg -x "$package" $arm/root; done
libraries=$(find $arm/root -regex '.*\.so\.[0-9]+' | xargs)
make BUILD=$arm CC=aarch64-linux-gnu-gcc NVCC= MPICC= LIBS="-fopenmp -lm $libraries"
search_path=$(dirname $libraries | sort -u | paste -sd:)

for preset in $(build/ecotone list | grep -A1 '^[a-z]*:' | sed -n 's/^  \([^ ]*\).*/\1/p'); do
    arguments=(run "$preset" --seed 1 --ticks 120 --every 60 --hash --backend cpu)
    build/ecotone "${arguments[@]}" >build/native.csv
    qemu-x86_64 -cpu qemu64 build/ecotone "${arguments[@]}" | cmp - build/native.csv
    qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH="$search_path" $arm/ecotone "${arguments[@]}" |
        cmp - build/native.csv
    echo "$preset: the same without AVX2, and on Arm"
done
