/* ecotone sweep, for the two programs that have it. */
#pragma once

#include "cli/options.h"
#include "study/sweep_workers.h"

/* Workers in other processes. */
typedef struct {
    void (*serve)(WorkerPool *pool); /* answers those that are waiting, and does not wait itself */
    int count;                       /* this one included */
} Cluster;

/* `cluster` may be NULL. */
bool cli_sweep(const Options *options, const Cluster *cluster, Error *error);
