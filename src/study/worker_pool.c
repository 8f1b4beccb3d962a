#include "study/worker_pool.h"

#include "base/machine.h"

#include <pthread.h>
#include <stdlib.h>

/* A job's speed is measured over this long. It moves only if it would be this much faster. */
#define SPEED_WINDOW_SECONDS 0.25
#define MIN_SPEED_UP 1.5

/* A move writes a checkpoint and reads it again. */
#define MOVE_SECONDS 0.2
#define MOVE_SECONDS_PER_BYTE 2e-8

enum { MAX_CARDS = 16 };

/* The cores, or one GPU. */
typedef struct {
    GpuBatch *batch; /* NULL for the cores */
    int workers, capacity;
} Place;

struct Worker {
    WorkerPool *pool;
    pthread_t thread;
    Worker *next;
    Place *place; /* NULL once it has given up its place */
    Hardware hardware;

    /* About the job in progress. */
    uint64_t job;
    bool is_interrupted; /* the job must be executed again */
    bool has_left_gpu;
    bool has_shared_gpu; /* when this attempt began, other jobs held some of its memory */
    Place *full_card;    /* the last one that had no memory for it */
    double window_start; /* 0 until its speed is being measured */
    uint64_t window_tick;
};

struct WorkerPool {
    Jobs jobs;
    Hardware core_hardware; /* for a worker on the cores */
    int threads, card_count;
    Error gpu_problem;
    Worker *workers; /* only the thread that owns the pool uses this list */

    pthread_mutex_t lock; /* guards the members below */
    Place cores, card[MAX_CARDS];
    uint64_t next_job;
    uint64_t returned[MAX_CARDS * MAX_BATCH_SIZE]; /* jobs that found a GPU full */
    size_t returned_count;
    double core_seconds_per_cost; /* a tick's measured seconds, over its estimated nanoseconds */
    bool is_drained, is_stopped;
    Error error;
};

static void stop_pool(WorkerPool *pool, const Error *cause)
{
    pthread_mutex_lock(&pool->lock);
    if (!pool->is_stopped)
        pool->error = *cause;
    pool->is_stopped = true;
    pthread_mutex_unlock(&pool->lock);
}

/* The pool must be locked. */
static void change_place(Worker *worker, Place *place)
{
    if (worker->place)
        worker->place->workers--;
    if (place)
        place->workers++;
    worker->place = place;
}

static bool take_new_job(WorkerPool *pool, uint64_t *job)
{
    if (pool->jobs.take)
        return pool->jobs.take(pool->jobs.context, job);
    *job = pool->next_job++;
    return *job < pool->jobs.size.count;
}

/* A worker gives up its place while the pool is still locked, so that no job is returned to it. */
static bool take_job(Worker *worker)
{
    WorkerPool *pool = worker->pool;
    pthread_mutex_lock(&pool->lock);
    bool has_job = pool->returned_count > 0;
    if (has_job) {
        worker->job = pool->returned[--pool->returned_count];
    } else {
        has_job = !pool->is_drained && !pool->is_stopped && take_new_job(pool, &worker->job);
        pool->is_drained = !has_job;
    }
    if (!has_job)
        change_place(worker, NULL);
    pthread_mutex_unlock(&pool->lock);
    return has_job;
}

/* Makes the worker's hardware match its place. If it cannot join a GPU, it stays on the cores. */
static void settle(Worker *worker)
{
    WorkerPool *pool = worker->pool;
    if (worker->hardware.gpu)
        gpu_close(worker->hardware.gpu);
    GpuBatch *batch = worker->place ? worker->place->batch : NULL;
    worker->hardware = pool->core_hardware;
    worker->hardware.gpu = batch ? gpu_join(batch, &(Error){0}) : NULL;
    if (worker->hardware.gpu) {
        worker->hardware.backend = BACKEND_CUDA;
    } else if (batch) {
        worker->has_left_gpu = true;
        pthread_mutex_lock(&pool->lock);
        change_place(worker, &pool->cores);
        pthread_mutex_unlock(&pool->lock);
    }
}

static void run_job(Worker *worker)
{
    WorkerPool *pool = worker->pool;
    worker->has_left_gpu = false;
    do {
        Error error;
        worker->is_interrupted = false;
        worker->window_start = 0;
        worker->has_shared_gpu =
            worker->hardware.gpu && gpu_batch_members(worker->place->batch) > 1;
        if (!pool->jobs.execute(pool->jobs.context, worker->job, worker, &error))
            stop_pool(pool, &error);
        if (worker->is_interrupted)
            settle(worker);
    } while (worker->is_interrupted && worker->place);
    pthread_mutex_lock(&pool->lock);
    if (worker->place && pool->jobs.done)
        pool->jobs.done(pool->jobs.context, worker->job);
    pthread_mutex_unlock(&pool->lock);
}

/* A worker that leaves a full GPU returns its job once it has let go of the job's files. If the
 * others have all finished meanwhile, it takes a place again and does the job itself. */
static void return_job(Worker *worker)
{
    WorkerPool *pool = worker->pool;
    Place *card = worker->full_card;
    pthread_mutex_lock(&pool->lock);
    pool->returned[pool->returned_count++] = worker->job;
    if (card->workers == 0)
        change_place(worker, card);
    pthread_mutex_unlock(&pool->lock);
    settle(worker);
}

static void *worker_main(void *argument)
{
    Worker *worker = argument;
    while (worker->place && take_job(worker)) {
        run_job(worker);
        if (!worker->place)
            return_job(worker);
    }
    settle(worker);
    return NULL;
}

const Hardware *worker_hardware(const Worker *worker)
{
    return &worker->hardware;
}

/* Returns the idle place where a tick would be quickest, or NULL. The pool must be locked. */
static Place *best_other_place(const Worker *worker, double tick_cost, double *seconds)
{
    WorkerPool *pool = worker->pool;
    if (worker->place != &pool->cores) {
        *seconds = tick_cost * pool->core_seconds_per_cost;
        return pool->cores.workers < pool->cores.capacity ? &pool->cores : NULL;
    }
    Place *best = NULL;
    for (Place *card = pool->card; card < pool->card + pool->card_count; card++) {
        if (card->workers < card->capacity && (!best || card->workers < best->workers))
            best = card;
    }
    *seconds = pool_gpu_tick_seconds(tick_cost, best ? best->workers + 1 : 0);
    return worker->has_left_gpu ? NULL : best;
}

/* A job that has left a GPU never goes back, so it moves at most twice. */
bool worker_should_move(Worker *worker, const Sim *sim, uint64_t stop)
{
    WorkerPool *pool = worker->pool;
    double now = machine_seconds();
    if (now - worker->window_start < SPEED_WINDOW_SECONDS)
        return false;
    bool is_measured = worker->window_start > 0 && sim->tick > worker->window_tick;
    double here = (now - worker->window_start) / (double)MAX(sim->tick - worker->window_tick, 1);
    worker->window_start = now;
    worker->window_tick = sim->tick;
    if (!is_measured)
        return false;

    pthread_mutex_lock(&pool->lock);
    if (!sim->gpu)
        pool->core_seconds_per_cost = here / fmax(sim->plan.tick_cost, 1);
    double there = 0;
    Place *other = pool->is_drained ? best_other_place(worker, sim->plan.tick_cost, &there) : NULL;
    worker->is_interrupted = other && here > MIN_SPEED_UP * there &&
                             (here - there) * (double)(stop - sim->tick) >
                                 MOVE_SECONDS + MOVE_SECONDS_PER_BYTE * pool->jobs.size.bytes;
    if (worker->is_interrupted) {
        worker->has_left_gpu = sim->gpu != NULL;
        change_place(worker, other);
    }
    pthread_mutex_unlock(&pool->lock);
    return worker->is_interrupted;
}

/* The batch shrinks by one, which frees memory for the rest. The last worker tries the cores. */
bool worker_should_retry(Worker *worker)
{
    WorkerPool *pool = worker->pool;
    if (worker->is_interrupted || !worker->hardware.gpu ||
        !gpu_ran_out_of_memory(worker->hardware.gpu))
        return worker->is_interrupted;
    pthread_mutex_lock(&pool->lock);
    Place *card = worker->place;
    bool was_shared = worker->has_shared_gpu || card->workers > 1;
    worker->is_interrupted = was_shared || pool->cores.capacity > 0;
    worker->has_left_gpu = !was_shared;
    card->capacity = MAX(card->workers - 1, 1);
    worker->full_card = card;
    if (worker->is_interrupted)
        change_place(worker, !was_shared ? &pool->cores : card->workers > 1 ? NULL : card);
    pthread_mutex_unlock(&pool->lock);
    return worker->is_interrupted;
}

static Worker *add_worker(WorkerPool *pool, Place *place, Error *error)
{
    Worker *worker = calloc(1, sizeof *worker);
    if (!worker) {
        error_no_memory(error);
        return NULL;
    }
    *worker = (Worker){pool, .hardware = pool->core_hardware};
    if (place->batch) {
        worker->hardware.backend = BACKEND_CUDA;
        worker->hardware.gpu = gpu_join(place->batch, error);
    }
    if (!place->batch || worker->hardware.gpu)
        return worker;
    free(worker);
    return NULL;
}

/* The workers all join a batch before any of them starts, so that they share its first launches.
 * If threads or memory run out, the place goes on with those that have started. */
static bool start_workers(WorkerPool *pool, Place *place, int capacity, Error *error)
{
    Worker *unstarted = NULL;
    for (Worker *worker; capacity > 0 && (worker = add_worker(pool, place, error)); capacity--) {
        worker->next = unstarted;
        unstarted = worker;
    }
    pthread_mutex_lock(&pool->lock);
    for (Worker *worker; (worker = unstarted);) {
        unstarted = worker->next;
        change_place(worker, place);
        int cause = pthread_create(&worker->thread, NULL, worker_main, worker);
        if (cause == 0) {
            worker->next = pool->workers;
            pool->workers = worker;
            continue;
        }
        error_failed(error, "cannot start a thread: %s", strerror(cause));
        change_place(worker, NULL);
        settle(worker);
        free(worker);
    }
    bool has_workers = (place->capacity = place->workers) > 0;
    pthread_mutex_unlock(&pool->lock);
    return has_workers;
}

static bool add_card(WorkerPool *pool, int device, int cards, int sharers, Error *error)
{
    const JobSize *size = &pool->jobs.size;
    Place *card = &pool->card[pool->card_count];
    card->batch = gpu_batch_open(device, error);
    if (!card->batch)
        return false;
    int capacity = pool_batch_size(size, gpu_batch_free_memory(card->batch), cards, sharers);
    if (!preset_load_world(size->preset, gpu_batch_architecture(card->batch), error) ||
        !start_workers(pool, card, capacity, error)) {
        gpu_batch_close(card->batch);
        return false;
    }
    pthread_mutex_lock(&pool->lock);
    pool->card_count++;
    pthread_mutex_unlock(&pool->lock);
    return true;
}

/* A card that cannot be used is left out. */
static void add_cards(WorkerPool *pool, const Hardware *hardware, int ranks_per_gpu)
{
    int visible = MAX(gpu_count(), hardware->backend == BACKEND_CUDA);
    bool uses_one = hardware->device_is_chosen || ranks_per_gpu > 0;
    int cards = (int)MIN((uint64_t)MIN(visible, uses_one ? 1 : MAX_CARDS), pool->jobs.size.count);
    for (int i = 0; i < cards; i++) {
        Error error;
        if (!add_card(pool, uses_one ? hardware->device : i, cards, MAX(ranks_per_gpu, 1), &error))
            pool->gpu_problem = error;
    }
}

/* The cores start first and just as they would with no GPU, so a GPU can only add to them. */
WorkerPool *worker_pool_start(const Jobs *jobs, const Hardware *hardware, HostSharing sharing,
                              Error *error)
{
    WorkerPool *pool = calloc(1, sizeof *pool);
    if (!pool) {
        error_no_memory(error);
        return NULL;
    }
    int threads = hardware->cpu.threads;
    int cpu_workers = MAX(pool_cpu_workers(&jobs->size, threads, MAX(sharing.ranks, 1)), 1);
    pool->jobs = *jobs;
    pool->threads = hardware->backend == BACKEND_CUDA ? 0 : threads;
    pool->core_hardware = (Hardware){BACKEND_CPU, .cpu = hardware->cpu};
    pool->core_hardware.cpu.threads = threads / cpu_workers;
    pool->core_seconds_per_cost = 1e-9 / pool->core_hardware.cpu.threads;
    pthread_mutex_init(&pool->lock, NULL);

    bool started = pool->threads == 0 || start_workers(pool, &pool->cores, cpu_workers, error);
    if (started && (hardware->backend == BACKEND_CUDA ||
                    (hardware->backend == BACKEND_AUTO && pool_wants_gpu(&jobs->size, threads))))
        add_cards(pool, hardware, sharing.ranks_per_gpu);
    if (started && !pool->workers && jobs->size.count > 0) {
        *error = pool->gpu_problem;
        started = error_at(error, "cannot use CUDA");
    }
    if (!started)
        worker_pool_finish(pool, error);
    return started ? pool : NULL;
}

ShortText worker_pool_description(const WorkerPool *pool)
{
    int workers = pool->cores.capacity;
    ShortText gpus = text_format("%d GPU%s", pool->card_count, pool->card_count == 1 ? "" : "s");
    return !pool->threads ? gpus
                          : text_format("%d thread%s (%d worker%s) and %s", pool->threads,
                                        pool->threads == 1 ? "" : "s", workers,
                                        workers == 1 ? "" : "s", gpus.text);
}

const Error *worker_pool_gpu_problem(const WorkerPool *pool)
{
    return &pool->gpu_problem;
}

bool worker_pool_finish(WorkerPool *pool, Error *error)
{
    for (Worker *worker; (worker = pool->workers); free(worker)) {
        pthread_join(worker->thread, NULL);
        pool->workers = worker->next;
    }
    for (int i = 0; i < pool->card_count; i++)
        gpu_batch_close(pool->card[i].batch);
    bool ok = pool->error.status == STATUS_DONE;
    if (!ok)
        *error = pool->error;
    free(pool);
    return ok;
}

bool worker_pool_run(const Jobs *jobs, const Hardware *hardware, Error *error)
{
    WorkerPool *pool = worker_pool_start(jobs, hardware, (HostSharing){0}, error);
    return pool && worker_pool_finish(pool, error);
}
