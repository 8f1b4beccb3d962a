/* Decides how many jobs run at once, on the cores and on each GPU. */
#pragma once

#include "config/preset.h"
#include "sim/backend_choice.h"

/* The largest of a list of jobs, each of which is one simulation. */
typedef struct {
    uint64_t count;
    const Preset *preset; /* any one with the same world, whose code a GPU must load */
    double tick_cost;     /* as in WorldPlan */
    double ticks, bytes;
} JobSize;

/* Widens `size` to cover a job that runs so many ticks of this preset. */
void job_size_include(JobSize *size, const Preset *preset, uint64_t ticks);

/* One job for each core is most efficient. A job gets several only if jobs or memory are short.
 * `sharers` processes use the host's memory. */
int pool_cpu_workers(const JobSize *size, int threads, int sharers);

/* Whether the jobs would take the cores long enough to repay the start of a GPU. */
bool pool_wants_gpu(const JobSize *size, int threads);

/* The jobs in one GPU's batch. This process has `cards` GPUs, and `sharers` processes use each.
 * It raises the limit on open files as far as it can. */
int pool_batch_size(const JobSize *size, size_t free_memory, int cards, int sharers);

/* A guess at the seconds for one tick of a batch. */
double pool_gpu_tick_seconds(double tick_cost, int batch_size);
