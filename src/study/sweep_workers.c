#include "study/sweep_workers.h"

#include "base/machine.h"
#include "base/signals.h"
#include "study/sweep_run.h"

#include <pthread.h>
#include <stdlib.h>

/* Above this many nanoseconds a tick, one core would take so much longer than a GPU that the sweep
 * would end by waiting for it. */
#define TOO_SLOW_BESIDE_A_GPU 500e3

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

    pthread_mutex_t lock; /* for the rest */
    uint64_t next, over;
    uint64_t *held; /* the runs that are dealt and not over */
    size_t held_count;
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
        has_more(pool) ? reallocarray(pool->held, pool->held_count + 1, sizeof *grown) : NULL;
    if (grown) {
        pool->held = grown;
        *run = pool->held[pool->held_count++] = pool->next;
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
    for (size_t i = 0; i < pool->held_count; i++) {
        if (pool->held[i] == run)
            pool->held[i] = pool->held[--pool->held_count];
    }
    pool->over++;
    pthread_mutex_unlock(&pool->lock);
}

SweepProgress worker_pool_progress(WorkerPool *pool)
{
    pthread_mutex_lock(&pool->lock);
    SweepProgress progress = {pool->over, pool->total, MIN(pool->next, sweep_runs(pool->sweep)),
                              pool->held_count > 0 || has_more(pool)};
    for (size_t i = 0; i < pool->held_count; i++)
        progress.settled = MIN(progress.settled, pool->held[i]);
    pthread_mutex_unlock(&pool->lock);
    return progress;
}

static void stop(WorkerPool *pool, const Error *cause)
{
    pthread_mutex_lock(&pool->lock);
    if (cause && !pool->stopped)
        pool->error = *cause;
    pool->stopped = true;
    pthread_mutex_unlock(&pool->lock);
}

static void *work(void *argument)
{
    const Worker *worker = argument;
    WorkerPool *pool = worker->pool;
    Request request = *pool->request;
    request.hardware = worker->hardware;
    for (uint64_t run = 0; worker_pool_take_run(pool, &run); worker_pool_run_done(pool, run)) {
        Error error;
        if (!sweep_run_execute(pool->sweep, run, &request, &error))
            stop(pool, &error);
    }
    return NULL;
}

/* Sizes are judged by the first run and the last. */
static void weigh(const Sweep *sweep, double *tick_cost, double *bytes)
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

/* A run to a core is the best use of the cores. They share one only if runs or memory are short. */
static int count_workers(WorkerPool *pool, const Hardware *hardware)
{
    double tick_cost = 0;
    double bytes = 1;
    weigh(pool->sweep, &tick_cost, &bytes);
    bool wants_gpu = hardware->backend == BACKEND_CUDA ||
                     (hardware->backend == BACKEND_AUTO && tick_cost > GPU_PAYS_NANOSECONDS);
    int gpus = wants_gpu ? gpu_count() : 0;
    pool->gpus =
        (int)MIN((uint64_t)(hardware->device_is_chosen ? MIN(gpus, 1) : gpus), pool->total);
    pool->threads = MAX(hardware->cpu.threads - pool->gpus, 0);
    if (pool->gpus && (hardware->backend == BACKEND_CUDA || tick_cost > TOO_SLOW_BESIDE_A_GPU ||
                       pool->total < (uint64_t)hardware->cpu.threads))
        pool->threads = 0;
    double fitting = fmax(0.5 * (double)machine_memory() / bytes, 1);
    return pool->gpus + (int)fmin(fmin(pool->threads, fitting), (double)pool->total - pool->gpus);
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
                              const SweepOptions *design, bool alone, Error *error)
{
    const Hardware *hardware = &request->hardware;
    if (hardware->backend == BACKEND_CUDA &&
        !gpu_describe(hardware->device, &(ShortText){""}, error)) {
        error_at(error, "cannot use CUDA");
        return NULL;
    }
    WorkerPool plan = {sweep,
                       request,
                       MAX(design->shards, 1),
                       .threads = hardware->cpu.threads,
                       .lock = PTHREAD_MUTEX_INITIALIZER,
                       .next = MAX(design->shard, 1) - 1};
    plan.total = (sweep_runs(sweep) + plan.stride - 1 - plan.next) / plan.stride;
    int workers = alone ? 1 : count_workers(&plan, hardware);
    plan.worker = calloc((size_t)workers + 1, sizeof *plan.worker);
    WorkerPool *pool = plan.worker ? malloc(sizeof *pool) : NULL;
    if (!pool) {
        free(plan.worker);
        error_no_memory(error);
        return NULL;
    }
    for (*pool = plan; pool->workers < workers; pool->workers++) {
        Worker *worker = &pool->worker[pool->workers];
        *worker = (Worker){pool, alone ? *hardware
                                       : hardware_for(pool, *hardware, pool->workers, workers)};
        int cause = pthread_create(&worker->thread, NULL, work, worker);
        if (cause != 0) {
            error_failed(error, "cannot start a thread: %s", strerror(cause));
            stop(pool, error);
            break;
        }
    }
    return pool;
}

ShortText worker_pool_description(const WorkerPool *pool)
{
    ShortText word = {""};
    int used = 0;
    if (pool->threads)
        used = snprintf(word.text, sizeof word.text, "%d thread%s%s", pool->threads,
                        pool->threads > 1 ? "s" : "", pool->gpus ? " and " : "");
    if (pool->gpus)
        snprintf(word.text + used, sizeof word.text - (size_t)used, "%d GPU%s", pool->gpus,
                 pool->gpus > 1 ? "s" : "");
    return word;
}

bool worker_pool_finish(WorkerPool *pool, Error *error)
{
    stop(pool, NULL);
    for (int i = 0; i < pool->workers; i++)
        pthread_join(pool->worker[i].thread, NULL);
    bool sound = pool->error.status == STATUS_DONE;
    if (!sound)
        *error = pool->error;
    free(pool->held);
    free(pool->worker);
    free(pool);
    return sound;
}
