/* Threads that take a sweep's runs as they come free. */
#pragma once

#include "study/sweep_folder.h"

typedef struct WorkerPool WorkerPool;

/* With `alone`, one thread that has all of the request's hardware; otherwise as many as keep its
 * cores and this machine's GPUs busy. They take only the design's shard. */
WorkerPool *worker_pool_start(const Sweep *sweep, const Request *request,
                              const SweepOptions *design, bool alone, Error *error);

/* The next run, for a worker elsewhere, who must hand it back once it is over. It returns false
 * when there are no more. */
bool worker_pool_take_run(WorkerPool *pool, uint64_t *run);
void worker_pool_run_done(WorkerPool *pool, uint64_t run);

typedef struct {
    uint64_t over, total; /* of the shard's runs */
    uint64_t settled;     /* every run before this one is over */
    bool busy;
} SweepProgress;

SweepProgress worker_pool_progress(WorkerPool *pool);

/* Such as "2 threads and 1 GPU". */
ShortText worker_pool_description(const WorkerPool *pool);

/* Deals no more, waits for the threads, and frees it. It fails if one of them did. */
bool worker_pool_finish(WorkerPool *pool, Error *error);
