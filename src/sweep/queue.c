#include "sweep/queue.h"

#include "base/signals.h"

#include <stdlib.h>

SweepQueue sweep_queue_of(const Sweep *sweep, const SweepOptions *options, uint64_t first)
{
    SweepQueue queue = {.end = sweep_runs(sweep),
                        MAX(options->shards, 1),
                        PTHREAD_MUTEX_INITIALIZER,
                        first + MAX(options->shard, 1) - 1};
    queue.total = (queue.end + queue.stride - 1 - queue.next) / queue.stride;
    return queue;
}

void sweep_queue_free(SweepQueue *queue)
{
    free(queue->active);
}

static bool has_more(const SweepQueue *queue)
{
    return queue->next < queue->end && !queue->is_closed && !signals_received();
}

/* With no memory for the list, the queue closes, and the sweep is reported as unfinished. */
bool sweep_queue_take(SweepQueue *queue, uint64_t *run)
{
    pthread_mutex_lock(&queue->lock);
    uint64_t *grown = has_more(queue)
                          ? reallocarray(queue->active, queue->active_count + 1, sizeof *grown)
                          : NULL;
    if (grown) {
        queue->active = grown;
        *run = queue->active[queue->active_count++] = queue->next;
        queue->next += queue->stride;
    }
    queue->is_closed = !grown;
    pthread_mutex_unlock(&queue->lock);
    return grown != NULL;
}

void sweep_queue_done(SweepQueue *queue, uint64_t run)
{
    pthread_mutex_lock(&queue->lock);
    for (size_t i = 0; i < queue->active_count; i++) {
        if (queue->active[i] == run)
            queue->active[i] = queue->active[--queue->active_count];
    }
    queue->done++;
    pthread_mutex_unlock(&queue->lock);
}

void sweep_queue_close(SweepQueue *queue)
{
    pthread_mutex_lock(&queue->lock);
    queue->is_closed = true;
    pthread_mutex_unlock(&queue->lock);
}

SweepProgress sweep_queue_progress(SweepQueue *queue)
{
    pthread_mutex_lock(&queue->lock);
    SweepProgress progress = {queue->done, MIN(queue->next, queue->end),
                              queue->active_count > 0 || has_more(queue)};
    for (size_t i = 0; i < queue->active_count; i++)
        progress.done_before = MIN(progress.done_before, queue->active[i]);
    pthread_mutex_unlock(&queue->lock);
    return progress;
}
