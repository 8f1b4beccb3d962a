/* What this process may use of the machine. */
#pragma once

#include "base/portable.h"

/* Cores, within the affinity mask, OMP_NUM_THREADS, a cgroup quota and SLURM_CPUS_PER_TASK. */
C_LINKAGE int machine_cores(void);

/* Bytes, within physical memory, ulimit -v and a cgroup limit. */
C_LINKAGE size_t machine_memory(void);

/* Each includes those before it. The last is AVX-512 with VBMI2 and VNNI, from Ice Lake and Zen 4.
 */
typedef enum { VECTORS_NONE, VECTORS_AVX2, VECTORS_AVX512, VECTORS_VBMI2, VECTOR_KINDS } Vectors;

/* The widest loops that the processor runs. */
C_LINKAGE Vectors machine_vectors(void);

/* Seconds on a clock that never steps back. */
C_LINKAGE double machine_seconds(void);
