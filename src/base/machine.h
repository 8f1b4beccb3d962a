/* The machine's resources as this process may use them: cores, memory, SIMD and a clock. */
#pragma once

#include "base/host_device.h"

/* Usable cores, limited by affinity, OMP_NUM_THREADS, a cgroup quota and SLURM_CPUS_PER_TASK. */
int machine_cores(void);

/* Usable bytes, limited by physical memory, ulimit -v and a cgroup limit. */
size_t machine_memory(void);

/* SIMD levels, each including the earlier ones. VBMI2 also needs VNNI (Ice Lake, Zen 4). */
typedef enum { SIMD_NONE, SIMD_AVX2, SIMD_AVX512, SIMD_VBMI2, SIMD_LEVELS } SimdLevel;

/* The highest SIMD level that the processor supports. */
SimdLevel machine_simd_level(void);

/* Seconds on the monotonic clock. */
double machine_seconds(void);
