/* Runs a list of jobs on the cores and the GPUs at once. Each job is one simulation.
 *
 * A worker is a thread that takes the next job when it is free. It has either some of the cores, or
 * a place in the batch of one GPU. When no jobs are left to take, a job that is running moves to an
 * idle core or GPU if that would be faster. */
#pragma once

#include "sim/sim.h"
#include "study/pool_size.h"

typedef struct WorkerPool WorkerPool;
typedef struct Worker Worker;

typedef struct {
    JobSize size;
    void *context;

    /* Runs a job on worker_hardware. A failure stops the pool. */
    bool (*execute)(void *context, uint64_t job, Worker *worker, Error *error);

    /* These may be NULL, and the jobs are then 0 to size.count - 1. One thread calls at a time. */
    bool (*take)(void *context, uint64_t *job); /* false if there are no more */
    void (*done)(void *context, uint64_t job);
} Jobs;

/* How many MPI ranks share this host's memory, and this rank's one GPU. Both are 0 outside MPI. */
typedef struct {
    int ranks, ranks_per_gpu;
} HostSharing;

WorkerPool *worker_pool_start(const Jobs *jobs, const Hardware *hardware, HostSharing sharing,
                              Error *error);

/* Returns a phrase such as "8 threads (4 workers) and 1 GPU". */
ShortText worker_pool_description(const WorkerPool *pool);

/* Why BACKEND_AUTO left out a GPU that is there; otherwise empty. */
const Error *worker_pool_gpu_problem(const WorkerPool *pool);

/* Waits for the workers and frees the pool. Fails if any job failed. */
bool worker_pool_finish(WorkerPool *pool, Error *error);

/* Starts a pool, and finishes it. */
bool worker_pool_run(const Jobs *jobs, const Hardware *hardware, Error *error);

const Hardware *worker_hardware(const Worker *worker);

/* If either of these returns true, `execute` must return true with its job unfinished, and will be
 * called for that job again. Ask the first between batches of ticks, and save the run if it says
 * so. Ask the second after a failure, in case the cause was a full GPU. */
bool worker_should_move(Worker *worker, const Sim *sim, uint64_t stop);
bool worker_should_retry(Worker *worker);
