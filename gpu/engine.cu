/* The engine that runs a world's phases on a GPU. */
#include "gpu/batch.cuh"
#include "gpu/primitives.cuh"
#include "worlds/list.h"

/* Room for a block of rows, and for the sums that boids need at the start of a generation. */
enum : size_t { MIN_RESULTS_BYTES = (MAX_GATHERED_ROWS + 2) * sizeof(int64_t[MAX_SUMS]) };

/* One tick's launches are queued once, with the number of times to repeat them. */
static void run(const Engine *engine, const void *state, uint32_t events, Tick first,
                uint64_t ticks)
{
    Gpu *gpu = (Gpu *)engine->backend;
    PhaseArgs args = {state, first, nullptr, nullptr, events, gpu};
    if (!(events & ON_TICK)) {
        phase_list_run(engine->phases, &args);
        return;
    }
    uint64_t max_repeats = gpu->owns_batch ? TICKS_PER_SUBMISSION : UINT32_MAX;
    for (uint64_t end = first.number + ticks; args.tick.number < end && !gpu->failed;) {
        uint32_t repeats = (uint32_t)MIN(end - args.tick.number, max_repeats);
        gpu_keep_card_busy(gpu);
        gpu_begin_ticks(gpu, repeats);
        phase_list_run(engine->phases, &args);
        gpu_end_ticks(gpu);
        args.tick.number += repeats;
    }
}

/* Returns zeroed device memory, which is copied to `host` by the next wait. */
static void *new_result(Gpu *gpu, void *host, size_t bytes)
{
    size_t padded = bytes + -bytes % sizeof(int64_t);
    if (gpu->results_used > 0 && gpu->results_used + padded > gpu->results.bytes)
        gpu_wait(gpu);
    if (padded > gpu->results.bytes) {
        gpu_reserve(gpu, &gpu->results, MAX(padded, MIN_RESULTS_BYTES));
        gpu->results_dirty = gpu->results.bytes;
    }
    if (gpu->results_used == 0)
        gpu_zero(gpu, gpu->results.data, gpu->results_dirty);
    void *result = (char *)gpu->results.data + gpu->results_used;
    gpu->results_dirty = gpu->results_used += padded;
    gpu_fetch(gpu, host, result, bytes);
    return result;
}

static void observe(const Engine *engine, const void *state, uint32_t event, const View *view,
                    void *out, size_t bytes)
{
    Gpu *gpu = (Gpu *)engine->backend;
    const PhaseArgs args = {state, Tick{}, view, new_result(gpu, out, bytes), event, gpu};
    phase_list_run(engine->phases, &args);
}

static void fetch(const Engine *engine, void *host, const void *array, size_t bytes)
{
    gpu_fetch((Gpu *)engine->backend, host, array, bytes);
}

static void wait(const Engine *engine)
{
    gpu_wait((Gpu *)engine->backend);
}

static size_t find(const Engine *engine, const IdColumn *ids, uint64_t id)
{
    Gpu *gpu = (Gpu *)engine->backend;
    uint64_t found = 0;
    gpu_find(gpu, ids, id, (uint64_t *)new_result(gpu, &found, sizeof found));
    gpu_wait(gpu);
    return MIN(~found, ids->rows);
}

#define DECLARE(name) extern const PhaseList name##_gpu;
EACH_WORLD(DECLARE)
DECLARE(custom)

Engine gpu_engine(Gpu *gpu, const World *world)
{
#define MATCH(each) strcmp(world->name, #each) == 0 ? &each##_gpu:
    const PhaseList *phases = world->source ? &custom_gpu : EACH_WORLD(MATCH) nullptr;
    return Engine{gpu, phases, true, run, observe, fetch, wait, find};
}
