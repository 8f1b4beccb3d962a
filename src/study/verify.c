#include "study/verify.h"

#include "config/preset_file.h"
#include "study/compare_backends.h"
#include "study/worker_pool.h"

#include <inttypes.h>

enum { MAX_CANDIDATES = 4 * SIMD_LEVELS + 2, BATCH_SEEDS = 8 };

typedef struct {
    Hardware hardware;
    ShortText name;
    enum TrialSize largest;
    bool is_batch;
} Candidate;

static const Hardware reference = {.backend = BACKEND_CPU, .cpu = {.threads = 1}};

static size_t list_cpu_candidates(const Cpu *limits, Candidate *candidates)
{
    const int counts[] = {1, 2, 3, limits->threads};
    size_t count = 0;
    for (SimdLevel vectors = 0; vectors <= limits->vectors; vectors++) {
        for (int i = !vectors; i < (limits->threads > 3 ? 4 : 3); i++) {
            Cpu cpu = {counts[i], vectors, .always_split = true};
            candidates[count++] =
                (Candidate){{BACKEND_CPU, .cpu = cpu}, cpu_description(&cpu), TRIAL_LARGE};
        }
    }
    return count;
}

/* Leaves `error` with the text of the table's row, if the back ends differ or one fails. */
static bool passes_trial(const World *world, const Trial *trial, uint64_t seed,
                         const Hardware *hardware, Error *error)
{
    Difference difference;
    if (!compare_backends(world, trial, seed, &reference, hardware, &difference, error))
        return error_at(error, "FAILED in trial '%s'", trial->name);
    return !difference.differ ||
           error_failed(error, "DIFFERS: %s at tick %" PRIu64 " of trial '%s'", difference.where,
                        difference.tick, trial->name);
}

typedef struct {
    const World *world;
    uint64_t seeds;
} Batch;

static bool run_in_batch(void *context, uint64_t job, Worker *worker, Error *error)
{
    const Batch *batch = context;
    const Trial *trial = &batch->world->trials.row[job / batch->seeds];
    return trial->size != TRIAL_SMALL || passes_trial(batch->world, trial, 1 + job % batch->seeds,
                                                      worker_hardware(worker), error);
}

bool verify_batch(const World *world, const Hardware *gpu, uint64_t seeds, Error *error)
{
    Preset preset;
    Batch batch = {world, seeds};
    const Jobs jobs = {{world->trials.count * seeds, &preset}, &batch, run_in_batch};
    bool same = preset_of_trial(&preset, world, world->trials.row, error) &&
                worker_pool_run(&jobs, gpu, error);
    preset_free(&preset);
    return same;
}

/* Prints one row of the table, and returns whether the candidate matched the reference. */
static bool verify_one(const World *world, const Candidate *candidate, FILE *table)
{
    fprintf(table, "%-10s %-28s ", world->name, candidate->name.text);
    fflush(table);
    Error error;
    uint64_t runs = candidate->is_batch ? BATCH_SEEDS : 1;
    bool same = !candidate->is_batch || verify_batch(world, &candidate->hardware, runs, &error);
    uint64_t trials = 0;
    uint64_t ticks = 0;
    EACH_ROW (trial, world->trials) {
        if (trial->size > candidate->largest)
            continue;
        same = same &&
               (candidate->is_batch || passes_trial(world, trial, 1, &candidate->hardware, &error));
        trials += runs;
        ticks += runs * trial->ticks;
    }
    if (same)
        fprintf(table, "same in %" PRIu64 " trials, %" PRIu64 " ticks\n", trials, ticks);
    else
        fprintf(table, "%s\n", error.text);
    return same;
}

bool verify_worlds(const World *const *worlds, const Hardware *limits, FILE *table, Error *error)
{
    Candidate candidates[MAX_CANDIDATES];
    size_t count = list_cpu_candidates(&limits->cpu, candidates);
    Error no_gpu;
    const Hardware gpu = {BACKEND_CUDA, limits->device, limits->cpu, .device_is_chosen = true};
    candidates[count] = (Candidate){gpu, .largest = TRIAL_HUGE};
    candidates[count + 1] = (Candidate){gpu, {"cuda, in batches"}, TRIAL_SMALL, true};
    bool with_gpu = gpu_describe(limits->device, &candidates[count].name, &no_gpu);
    count += with_gpu ? 2 : 0;

    fprintf(table, "%-10s %-28s against %s\n", "world", "back end",
            cpu_description(&reference.cpu).text);
    int failures = 0;
    for (; *worlds; worlds++) {
        for (size_t i = 0; i < count; i++)
            failures += !verify_one(*worlds, &candidates[i], table);
    }
    if (!with_gpu)
        fprintf(table, "\nNo GPU took part: %s.\n", no_gpu.text);
    fflush(table);
    return failures == 0 || error_failed(error, "%d of these did not give the same bits", failures);
}
