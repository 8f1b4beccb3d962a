/* The sweep command, which is shared by ecotone and ecotone-mpi. */
#pragma once

#include "cli/options.h"
#include "study/worker_pool.h"
#include "sweep/queue.h"

/* Workers in other processes: the other ranks of an MPI job. */
typedef struct {
    void (*serve)(SweepQueue *queue); /* answers pending requests for runs, without blocking */
    int count;                        /* of processes, including this one */
    HostSharing sharing;
} RemoteWorkers;

/* Says on stderr what one rank works with. */
void cli_announce_rank(int rank, const WorkerPool *pool);

/* `remote` is NULL if all workers are in this process. */
bool cli_sweep(const Options *options, const RemoteWorkers *remote, Error *error);
