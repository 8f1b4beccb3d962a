/* A pool of worker threads, each of which takes the sweep's next run when it becomes free. */
#pragma once

#include "study/sweep_folder.h"

typedef struct WorkerPool WorkerPool;

/* With `single`, starts one worker that has all of the request's hardware; otherwise enough to keep
 * its cores and this machine's GPUs busy. The workers take only the shard in `options`. */
WorkerPool *worker_pool_start(const Sweep *sweep, const Request *request,
                              const SweepOptions *options, bool single, Error *error);

/* Hands out the next run, or returns false if there are no more. The caller, which may act for
 * another MPI rank, must call worker_pool_run_done when the run is over. */
bool worker_pool_take_run(WorkerPool *pool, uint64_t *run);
void worker_pool_run_done(WorkerPool *pool, uint64_t run);

typedef struct {
    uint64_t done, total; /* runs in this shard */
    uint64_t done_before; /* every run of the shard with a lower number is done */
    bool busy;
} SweepProgress;

SweepProgress worker_pool_progress(WorkerPool *pool);

/* Returns a phrase such as "2 threads and 1 GPU". */
ShortText worker_pool_description(const WorkerPool *pool);

/* Stops handing out runs, joins the workers and frees the pool. Fails if any worker failed. */
bool worker_pool_finish(WorkerPool *pool, Error *error);
