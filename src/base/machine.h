/* The machine's resources as this process may use them: cores, memory, SIMD and a clock. */
#pragma once

#include "base/portable.h"

/* Usable cores, limited by affinity, OMP_NUM_THREADS, a cgroup quota and SLURM_CPUS_PER_TASK. */
C_LINKAGE int machine_cores(void);

/* Usable bytes, limited by physical memory, ulimit -v and a cgroup limit. */
C_LINKAGE size_t machine_memory(void);

/* SIMD levels, each including the earlier ones. VBMI2 also needs VNNI (Ice Lake, Zen 4). */
typedef enum { SIMD_NONE, SIMD_AVX2, SIMD_AVX512, SIMD_VBMI2, SIMD_LEVELS } SimdLevel;

/* The highest SIMD level that the processor supports. */
C_LINKAGE SimdLevel machine_simd_level(void);

/* Seconds on the monotonic clock. */
C_LINKAGE double machine_seconds(void);
