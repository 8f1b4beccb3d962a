/* Where this rank runs: its share of its host's cores and GPUs, and whether MPI knows its peers. */
#pragma once

#include "study/worker_pool.h"

typedef struct {
    int local_rank, local_size; /* among the ranks on this host */
    int cores;                  /* that it has to itself; at least 1 */
} Placement;

/* Every rank must call this. It binds the rank to its share of the cores that its launcher allows.
 */
Placement placement_divide_host(void);

/* Narrows the hardware to this rank's cores, and gives it one GPU, round-robin. */
HostSharing placement_apply(const Placement *placement, Hardware *hardware);

/* Fails if a launcher started several tasks, but MPI sees only this one. Sets `is_first` for one of
 * them, which alone should report the failure. */
bool placement_check_launcher(int world_size, bool *is_first, Error *error);
