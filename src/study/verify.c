#include "study/verify.h"

#include "study/compare_backends.h"

#include <inttypes.h>

enum { MAX_CANDIDATES = 4 * SIMD_LEVELS + 1 };

typedef struct {
    Hardware hardware;
    ShortText name;
} Candidate;

static const Hardware reference = {.backend = BACKEND_CPU, .cpu = {.threads = 1}};

static size_t list_cpu_candidates(const Cpu *limits, Candidate *candidates)
{
    const int counts[] = {1, 2, 3, limits->threads};
    size_t count = 0;
    for (SimdLevel vectors = 0; vectors <= limits->vectors; vectors++) {
        for (int i = !vectors; i < (limits->threads > 3 ? 4 : 3); i++) {
            Cpu cpu = {counts[i], vectors, .always_split = true};
            candidates[count++] = (Candidate){{BACKEND_CPU, .cpu = cpu}, cpu_description(&cpu)};
        }
    }
    return count;
}

/* Prints one row of the table, and returns whether the candidate matched the reference. */
static bool verify_one(const World *world, const Candidate *candidate, FILE *table)
{
    fprintf(table, "%-10s %-28s ", world->name, candidate->name.text);
    fflush(table);
    uint64_t ticks = 0;
    EACH_ROW (trial, world->trials) {
        Error error;
        Difference difference;
        if (!compare_backends(world, trial, &reference, &candidate->hardware, &difference,
                              &error)) {
            fprintf(table, "FAILED in trial '%s': %s\n", trial->name, error.text);
            return false;
        }
        if (difference.differ) {
            fprintf(table, "DIFFERS: %s at tick %" PRIu64 " of trial '%s'\n", difference.where,
                    difference.tick, trial->name);
            return false;
        }
        ticks += trial->ticks;
    }
    fprintf(table, "same in %zu trials, %" PRIu64 " ticks\n", world->trials.count, ticks);
    return true;
}

bool verify_worlds(const World *const *worlds, const Hardware *limits, FILE *table, Error *error)
{
    Candidate candidates[MAX_CANDIDATES];
    size_t count = list_cpu_candidates(&limits->cpu, candidates);
    Error no_gpu;
    candidates[count].hardware = (Hardware){BACKEND_CUDA, limits->device, limits->cpu};
    bool with_gpu = gpu_describe(limits->device, &candidates[count].name, &no_gpu);
    count += with_gpu;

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
