#!/usr/bin/env bash
# Checks that the build refuses kernels that are inexact or spill registers, and works with CUDA 12.
# `make check-dist` builds every architecture, where STRICT makes a register spill an error.
set -euo pipefail
command -v nvcc >/dev/null || { echo "no nvcc, so the kernels were only run on the host"; exit 0; }

mkdir -p build/planted
must_refuse() {
    local goal=$1 cause=$2 body=$3
    echo "__global__ void planted(float *x, int n) { $body }" >build/planted/kernel.cu
    if make BUILD=build/planted CUDA_SOURCES=build/planted/kernel.cu CUDA_ARCHS=sm_90 STRICT=1 CCACHE= \
        ${4:+NVCC="$4"} "$goal" >build/planted/log 2>&1 || ! grep -q "$cause" build/planted/log; then
        echo "the check let this through: $body" >&2
        exit 1
    fi
}
must_refuse check-ptx 'fma\.' '*x = fmaf(x[0], x[1], x[2]);'
must_refuse check-ptx 'approx' '*x = rsqrtf(*x);'
must_refuse check-ptx 'atom\.\|red\.' 'atomicAdd(x, 1.0f);'
must_refuse build/planted/build/planted/kernel.o 'spilled' \
    'float v[64]; _Pragma("unroll") for (int i = 0; i < 64; i++) v[i] = x[i + threadIdx.x];
     while (n--) { _Pragma("unroll") for (int i = 0; i < 64; i++) v[i] *= v[(i + 9) % 64]; }
     _Pragma("unroll") for (int i = 0; i < 64; i++) x[i + threadIdx.x] = v[i];' 'nvcc -maxrregcount=32'
echo "planted fused, approximate, atomic and spilling kernels were all refused"

if ! command -v micromamba >/dev/null; then
    echo "no micromamba, so CUDA 12 was not tried"
    exit 0
fi
toolkit=$PWD/build/cuda-12-toolkit
[ -x "$toolkit/bin/nvcc" ] ||
    micromamba create -y -q -p "$toolkit" -c conda-forge cuda-nvcc-impl=12.4 cuda-cudart-static=12.4 cuda-cccl=12.4
make BUILD=build/cuda-12 NVCC="$toolkit/bin/nvcc" MPICC= CFLAGS=-O0 all check-ptx
build/cuda-12/ecotone run predprey --ticks 1 --seed 1
