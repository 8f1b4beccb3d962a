/* What this process may use of the machine. */
#pragma once

#include "core/portable.h"

/* Cores, within the affinity mask, OMP_NUM_THREADS, a cgroup quota and SLURM_CPUS_PER_TASK. */
C_LINKAGE int machine_cores(void);

/* Bytes, within physical memory, ulimit -v and a cgroup limit. */
C_LINKAGE size_t machine_memory(void);

/* Whether the processor runs the vector loops. */
C_LINKAGE bool machine_has_vectors(void);

/* Seconds on a clock that never steps back. */
C_LINKAGE double machine_seconds(void);
