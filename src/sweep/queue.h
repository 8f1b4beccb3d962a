/* Hands out the runs of a sweep, or of one shard, and keeps track of which are done. */
#pragma once

#include "sweep/folder.h"

#include <pthread.h>

typedef struct {
    uint64_t total; /* runs in this shard */
    uint64_t end;   /* the number of runs in the sweep, when the queue was made */

    /* Private. */
    uint64_t stride;
    pthread_mutex_t lock; /* guards the members below */
    uint64_t next, done;
    uint64_t *active; /* the runs that are handed out and not yet done */
    size_t active_count;
    bool is_closed;
} SweepQueue;

/* Queues the runs from number `first` on. A shard always starts from 0. */
SweepQueue sweep_queue_of(const Sweep *sweep, const SweepOptions *options, uint64_t first);
void sweep_queue_free(SweepQueue *queue);

/* Hands out the next run, or returns false if there are no more, or after a signal. The caller,
 * which may act for another MPI rank, must call sweep_queue_done when the run is over. */
bool sweep_queue_take(SweepQueue *queue, uint64_t *run);
void sweep_queue_done(SweepQueue *queue, uint64_t run);

/* No more runs are handed out. */
void sweep_queue_close(SweepQueue *queue);

typedef struct {
    uint64_t done;
    uint64_t done_before; /* every run of the shard with a lower number is done */
    bool busy;
} SweepProgress;

SweepProgress sweep_queue_progress(SweepQueue *queue);
