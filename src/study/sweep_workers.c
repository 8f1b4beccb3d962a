#include "study/sweep_workers.h"

#include "base/machine.h"
#include "base/signals.h"
#include "study/sweep_run.h"

#include <pthread.h>
#include <stdlib.h>

/* If a tick costs more than this, only GPUs are used. A CPU core would be so much slower that the
 * sweep would end by waiting for it. */
#define GPU_ONLY_NANOSECONDS 500e3

typedef struct {
    WorkerPool *pool;
    Hardware hardware;
    pthread_t thread;
} Worker;

struct WorkerPool {
    const Sweep *sweep;
    const Request *request;
    uint64_t stride, total;
    Worker *worker;
    int workers, gpus, threads;

    pthread_mutex_t lock; /* guards the members below */
    uint64_t next, done;
    uint64_t *active; /* the runs that are handed out and not yet done */
    size_t active_count;
    bool stopped;
    Error error;
};

static bool has_more(const WorkerPool *pool)
{
    return pool->next < sweep_runs(pool->sweep) && !pool->stopped && !signals_received();
}

bool worker_pool_take_run(WorkerPool *pool, uint64_t *run)
{
    pthread_mutex_lock(&pool->lock);
    uint64_t *grown =
        has_more(pool) ? reallocarray(pool->active, pool->active_count + 1, sizeof *grown) : NULL;
    if (grown) {
        pool->active = grown;
        *run = pool->active[pool->active_count++] = pool->next;
        pool->next += pool->stride;
    } else if (has_more(pool)) {
        pool->stopped = !error_no_memory(&pool->error);
    }
    pthread_mutex_unlock(&pool->lock);
    return grown != NULL;
}

void worker_pool_run_done(WorkerPool *pool, uint64_t run)
{
    pthread_mutex_lock(&pool->lock);
    for (size_t i = 0; i < pool->active_count; i++) {
        if (pool->active[i] == run)
            pool->active[i] = pool->active[--pool->active_count];
    }
    pool->done++;
    pthread_mutex_unlock(&pool->lock);
}

SweepProgress worker_pool_progress(WorkerPool *pool)
{
    pthread_mutex_lock(&pool->lock);
    SweepProgress progress = {pool->done, pool->total, MIN(pool->next, sweep_runs(pool->sweep)),
                              pool->active_count > 0 || has_more(pool)};
    for (size_t i = 0; i < pool->active_count; i++)
        progress.done_before = MIN(progress.done_before, pool->active[i]);
    pthread_mutex_unlock(&pool->lock);
    return progress;
}

static void stop_pool(WorkerPool *pool, const Error *cause)
{
    pthread_mutex_lock(&pool->lock);
    if (cause && !pool->stopped)
        pool->error = *cause;
    pool->stopped = true;
    pthread_mutex_unlock(&pool->lock);
}

static void *worker_main(void *argument)
{
    const Worker *worker = argument;
    WorkerPool *pool = worker->pool;
    Request request = *pool->request;
    request.hardware = worker->hardware;
    for (uint64_t run = 0; worker_pool_take_run(pool, &run); worker_pool_run_done(pool, run)) {
        Error error;
        if (!sweep_run_execute(pool->sweep, run, &request, &error))
            stop_pool(pool, &error);
    }
    return NULL;
}

/* Estimates the cost of a tick and the memory of a run from the sweep's first and last runs. */
static void estimate_run_cost(const Sweep *sweep, double *tick_cost, double *bytes)
{
    for (int end = 0; end < 2; end++) {
        Error error;
        Preset preset;
        if (sweep_preset(sweep, end ? sweep_runs(sweep) - 1 : 0, &preset, &error)) {
            WorldPlan plan = world_plan(preset.world, &preset.params);
            State state = {&preset.world->layout};
            memcpy(state.rows, plan.rows, sizeof state.rows);
            *tick_cost = fmax(*tick_cost, plan.tick_cost);
            *bytes = fmax(*bytes, (double)state_bytes(&state, true));
        }
        preset_free(&preset);
    }
}

/* One run per core is most efficient. A run gets several cores only if runs or memory are short. */
static int count_workers(WorkerPool *pool, const Hardware *hardware)
{
    double tick_cost = 0;
    double bytes = 1;
    estimate_run_cost(pool->sweep, &tick_cost, &bytes);
    bool wants_gpu = hardware->backend == BACKEND_CUDA ||
                     (hardware->backend == BACKEND_AUTO && tick_cost > MIN_GPU_TICK_NANOSECONDS);
    int gpus = wants_gpu ? gpu_count() : 0;
    pool->gpus =
        (int)MIN((uint64_t)(hardware->device_is_chosen ? MIN(gpus, 1) : gpus), pool->total);
    pool->threads = MAX(hardware->cpu.threads - pool->gpus, 0);
    if (pool->gpus && (hardware->backend == BACKEND_CUDA || tick_cost > GPU_ONLY_NANOSECONDS ||
                       pool->total < (uint64_t)hardware->cpu.threads))
        pool->threads = 0;
    double max_fit = fmax(0.5 * (double)machine_memory() / bytes, 1);
    return pool->gpus + (int)fmin(fmin(pool->threads, max_fit), (double)pool->total - pool->gpus);
}

static Hardware hardware_for(const WorkerPool *pool, Hardware hardware, int worker, int workers)
{
    bool on_gpu = worker < pool->gpus;
    hardware.device = hardware.device_is_chosen ? hardware.device : worker;
    hardware.backend = on_gpu ? hardware.backend : BACKEND_CPU;
    hardware.cpu.threads = on_gpu ? 1 : MAX(pool->threads / (workers - pool->gpus), 1);
    return hardware;
}

WorkerPool *worker_pool_start(const Sweep *sweep, const Request *request,
                              const SweepOptions *options, bool single, Error *error)
{
    const Hardware *hardware = &request->hardware;
    if (hardware->backend == BACKEND_CUDA &&
        !gpu_describe(hardware->device, &(ShortText){""}, error)) {
        error_at(error, "cannot use CUDA");
        return NULL;
    }
    WorkerPool initial = {sweep,
                          request,
                          MAX(options->shards, 1),
                          .threads = hardware->cpu.threads,
                          .lock = PTHREAD_MUTEX_INITIALIZER,
                          .next = MAX(options->shard, 1) - 1};
    initial.total = (sweep_runs(sweep) + initial.stride - 1 - initial.next) / initial.stride;
    int workers = single ? 1 : count_workers(&initial, hardware);
    initial.worker = calloc((size_t)workers + 1, sizeof *initial.worker);
    WorkerPool *pool = initial.worker ? malloc(sizeof *pool) : NULL;
    if (!pool) {
        free(initial.worker);
        error_no_memory(error);
        return NULL;
    }
    for (*pool = initial; pool->workers < workers; pool->workers++) {
        Worker *worker = &pool->worker[pool->workers];
        *worker = (Worker){pool, single ? *hardware
                                        : hardware_for(pool, *hardware, pool->workers, workers)};
        int cause = pthread_create(&worker->thread, NULL, worker_main, worker);
        if (cause != 0) {
            error_failed(error, "cannot start a thread: %s", strerror(cause));
            stop_pool(pool, error);
            break;
        }
    }
    return pool;
}

ShortText worker_pool_description(const WorkerPool *pool)
{
    ShortText threads = text_format("%d thread%s", pool->threads, pool->threads > 1 ? "s" : "");
    ShortText gpus = text_format("%d GPU%s", pool->gpus, pool->gpus > 1 ? "s" : "");
    return !pool->gpus      ? threads
           : !pool->threads ? gpus
                            : text_format("%s and %s", threads.text, gpus.text);
}

bool worker_pool_finish(WorkerPool *pool, Error *error)
{
    stop_pool(pool, NULL);
    for (int i = 0; i < pool->workers; i++)
        pthread_join(pool->worker[i].thread, NULL);
    bool ok = pool->error.status == STATUS_DONE;
    if (!ok)
        *error = pool->error;
    free(pool->active);
    free(pool->worker);
    free(pool);
    return ok;
}
