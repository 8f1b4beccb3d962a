#include "study/crew.h"

#include "core/machine.h"
#include "run/interrupt.h"
#include "study/replicate.h"

#include <pthread.h>
#include <stdlib.h>

/* Above this many nanoseconds a tick, one core would take so much longer than a GPU that the sweep
 * would end by waiting for it. */
#define TOO_SLOW_BESIDE_A_GPU 500e3

typedef struct {
    Crew *crew;
    Hardware hardware;
    pthread_t thread;
} Worker;

struct Crew {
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

static bool has_more(const Crew *crew)
{
    return crew->next < sweep_runs(crew->sweep) && !crew->stopped && !interrupt_signal();
}

bool crew_deal(Crew *crew, uint64_t *run)
{
    pthread_mutex_lock(&crew->lock);
    uint64_t *grown =
        has_more(crew) ? reallocarray(crew->held, crew->held_count + 1, sizeof *grown) : NULL;
    if (grown) {
        crew->held = grown;
        *run = crew->held[crew->held_count++] = crew->next;
        crew->next += crew->stride;
    } else if (has_more(crew)) {
        crew->stopped = !error_no_memory(&crew->error);
    }
    pthread_mutex_unlock(&crew->lock);
    return grown != NULL;
}

void crew_hand_back(Crew *crew, uint64_t run)
{
    pthread_mutex_lock(&crew->lock);
    for (size_t i = 0; i < crew->held_count; i++) {
        if (crew->held[i] == run)
            crew->held[i] = crew->held[--crew->held_count];
    }
    crew->over++;
    pthread_mutex_unlock(&crew->lock);
}

Headway crew_headway(Crew *crew)
{
    pthread_mutex_lock(&crew->lock);
    Headway headway = {crew->over, crew->total, MIN(crew->next, sweep_runs(crew->sweep)),
                       crew->held_count > 0 || has_more(crew)};
    for (size_t i = 0; i < crew->held_count; i++)
        headway.settled = MIN(headway.settled, crew->held[i]);
    pthread_mutex_unlock(&crew->lock);
    return headway;
}

static void stop(Crew *crew, const Error *cause)
{
    pthread_mutex_lock(&crew->lock);
    if (cause && !crew->stopped)
        crew->error = *cause;
    crew->stopped = true;
    pthread_mutex_unlock(&crew->lock);
}

static void *work(void *argument)
{
    const Worker *worker = argument;
    Crew *crew = worker->crew;
    Request request = *crew->request;
    request.hardware = worker->hardware;
    for (uint64_t run = 0; crew_deal(crew, &run); crew_hand_back(crew, run)) {
        Error error;
        if (!replicate_run(crew->sweep, run, &request, &error))
            stop(crew, &error);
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
            Plan plan = preset.world->plan(&preset.params);
            State state = {&preset.world->layout};
            memcpy(state.rows, plan.rows, sizeof state.rows);
            *tick_cost = fmax(*tick_cost, plan.tick_cost);
            *bytes = fmax(*bytes, (double)state_bytes(&state, true));
        }
        preset_free(&preset);
    }
}

/* A run to a core is the best use of the cores. They share one only if runs or memory are short. */
static int count_workers(Crew *crew, const Hardware *hardware)
{
    double tick_cost = 0;
    double bytes = 1;
    weigh(crew->sweep, &tick_cost, &bytes);
    bool wants_gpu = hardware->backend == BACKEND_CUDA ||
                     (hardware->backend == BACKEND_AUTO && tick_cost > GPU_PAYS_NANOSECONDS);
    int gpus = wants_gpu ? gpu_count() : 0;
    crew->gpus =
        (int)MIN((uint64_t)(hardware->device_is_chosen ? MIN(gpus, 1) : gpus), crew->total);
    crew->threads = MAX(hardware->team.threads - crew->gpus, 0);
    if (crew->gpus && (hardware->backend == BACKEND_CUDA || tick_cost > TOO_SLOW_BESIDE_A_GPU ||
                       crew->total < (uint64_t)hardware->team.threads))
        crew->threads = 0;
    double fitting = fmax(0.5 * (double)machine_memory() / bytes, 1);
    return crew->gpus + (int)fmin(fmin(crew->threads, fitting), (double)crew->total - crew->gpus);
}

static Hardware hardware_for(const Crew *crew, Hardware hardware, int worker, int workers)
{
    bool on_gpu = worker < crew->gpus;
    hardware.device = hardware.device_is_chosen ? hardware.device : worker;
    hardware.backend = on_gpu ? hardware.backend : BACKEND_CPU;
    hardware.team.threads = on_gpu ? 1 : MAX(crew->threads / (workers - crew->gpus), 1);
    return hardware;
}

Crew *crew_start(const Sweep *sweep, const Request *request, const Design *design, bool alone,
                 Error *error)
{
    const Hardware *hardware = &request->hardware;
    if (hardware->backend == BACKEND_CUDA && !gpu_describe(hardware->device, &(Word){""}, error)) {
        error_at(error, "cannot use CUDA");
        return NULL;
    }
    Crew plan = {sweep,
                 request,
                 MAX(design->shards, 1),
                 .threads = hardware->team.threads,
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .next = MAX(design->shard, 1) - 1};
    plan.total = (sweep_runs(sweep) + plan.stride - 1 - plan.next) / plan.stride;
    int workers = alone ? 1 : count_workers(&plan, hardware);
    plan.worker = calloc((size_t)workers + 1, sizeof *plan.worker);
    Crew *crew = plan.worker ? malloc(sizeof *crew) : NULL;
    if (!crew) {
        free(plan.worker);
        error_no_memory(error);
        return NULL;
    }
    for (*crew = plan; crew->workers < workers; crew->workers++) {
        Worker *worker = &crew->worker[crew->workers];
        *worker = (Worker){crew, alone ? *hardware
                                       : hardware_for(crew, *hardware, crew->workers, workers)};
        int cause = pthread_create(&worker->thread, NULL, work, worker);
        if (cause != 0) {
            error_failed(error, "cannot start a thread: %s", strerror(cause));
            stop(crew, error);
            break;
        }
    }
    return crew;
}

Word crew_description(const Crew *crew)
{
    Word word = {""};
    int used = 0;
    if (crew->threads)
        used = snprintf(word.text, sizeof word.text, "%d thread%s%s", crew->threads,
                        crew->threads > 1 ? "s" : "", crew->gpus ? " and " : "");
    if (crew->gpus)
        snprintf(word.text + used, sizeof word.text - (size_t)used, "%d GPU%s", crew->gpus,
                 crew->gpus > 1 ? "s" : "");
    return word;
}

bool crew_finish(Crew *crew, Error *error)
{
    stop(crew, NULL);
    for (int i = 0; i < crew->workers; i++)
        pthread_join(crew->worker[i].thread, NULL);
    bool sound = crew->error.status == STATUS_DONE;
    if (!sound)
        *error = crew->error;
    free(crew->held);
    free(crew->worker);
    free(crew);
    return sound;
}
