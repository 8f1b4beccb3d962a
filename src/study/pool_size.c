#include "study/pool_size.h"

#include "base/machine.h"

#include <sys/resource.h>

/* Opening a GPU takes about a second, and nvcc takes several to build a one-file world. */
#define MIN_GPU_SECONDS 3.0
#define MIN_GPU_SECONDS_WITH_BUILD 20.0

/* A cheaper tick takes a core no longer than it takes the host to queue it for a GPU. */
#define MIN_BATCHED_TICK_NANOSECONDS 10e3

/* A batch with this much work in a tick fills any card. More would only delay a response to a
 * signal, which waits for the ticks that have been launched. */
#define FULL_BATCH_NANOSECONDS 500e6

/* An H200 runs a million boids about this many times as fast as one core. */
#define CORES_PER_GPU 80
#define GPU_TICK_LATENCY_SECONDS 50e-6

enum { FILES_PER_JOB = 8, SPARE_FILES = 128, GPU_BYTES_PER_JOB = 128 << 10 };

void job_size_include(JobSize *size, const Preset *preset, uint64_t ticks)
{
    WorldPlan plan = world_plan(preset->world, &preset->params);
    State state = {&preset->world->layout};
    memcpy(state.rows, plan.rows, sizeof state.rows);
    size->tick_cost = fmax(size->tick_cost, plan.tick_cost);
    size->ticks = fmax(size->ticks, (double)ticks);
    size->bytes = fmax(size->bytes, (double)state_bytes(&state, true));
}

static double jobs_in_host_memory(const JobSize *size)
{
    return 0.5 * (double)machine_memory() / fmax(size->bytes, 1);
}

int pool_cpu_workers(const JobSize *size, int threads, int sharers)
{
    return (int)fmin(fmin(threads, fmax(jobs_in_host_memory(size) / sharers, 1)),
                     (double)size->count);
}

bool pool_wants_gpu(const JobSize *size, int threads)
{
    double seconds = (double)size->count * size->ticks * size->tick_cost * 1e-9 / threads;
    return size->tick_cost > MIN_BATCHED_TICK_NANOSECONDS &&
           seconds > (size->preset->world->source ? MIN_GPU_SECONDS_WITH_BUILD : MIN_GPU_SECONDS);
}

static double raise_file_limit(void)
{
    struct rlimit files = {0};
    getrlimit(RLIMIT_NOFILE, &files);
    struct rlimit raised = {files.rlim_max, files.rlim_max};
    return (double)(setrlimit(RLIMIT_NOFILE, &raised) == 0 ? files.rlim_max : files.rlim_cur);
}

/* A third of the card is left for populations to grow into. Each job has a copy on the host too. */
int pool_batch_size(const JobSize *size, size_t free_memory, int cards, int sharers)
{
    const double limits[] = {
        ceil((double)size->count / cards), FULL_BATCH_NANOSECONDS / fmax(size->tick_cost, 1),
        (double)free_memory * 2 / 3 / sharers / (size->bytes + GPU_BYTES_PER_JOB),
        0.5 * jobs_in_host_memory(size) / cards / sharers,
        (raise_file_limit() - SPARE_FILES) / FILES_PER_JOB / cards};
    double jobs = MAX_BATCH_SIZE;
    for (size_t i = 0; i < COUNT_OF(limits); i++)
        jobs = fmin(jobs, limits[i]);
    return (int)fmax(jobs, 1);
}

double pool_gpu_tick_seconds(double tick_cost, int batch_size)
{
    return GPU_TICK_LATENCY_SECONDS + batch_size * tick_cost * 1e-9 / CORES_PER_GPU;
}
