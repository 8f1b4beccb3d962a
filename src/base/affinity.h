/* Which cores a process may run on, and how several processes on one host divide them. */
#pragma once

#include "base/host_device.h"

#include <sched.h>

/* Call this first in main. With OMP_PROC_BIND or OMP_PLACES, OpenMP has by then bound the process
 * to one core, which every thread and child would inherit. So this starts the program again without
 * those variables, on all the cores that they name. Otherwise it returns at once. */
void affinity_undo_openmp_binding(char **argv);

/* Gives each core to one of the processes that are allowed on it, as evenly as it can, and returns
 * the share of process `own`. That is empty if there are too few cores. */
cpu_set_t affinity_share(const cpu_set_t *allowed, int count, int own);
