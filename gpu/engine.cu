#include "gpu/engine.cuh"

#include "gpu/launch.cuh"
#include "worlds/list.h"

/* A small world's tick costs less than launching its kernels one by one. So a long run captures
 * this many ticks as a CUDA graph, and launches that repeatedly. */
enum { GRAPH_TICKS = 8, MIN_GRAPH_LAUNCHES = 4 };

static __global__ void clock_kernel(uint64_t *clock, uint64_t is_relative, uint64_t ticks)
{
    *clock = (is_relative ? *clock : 0) + ticks;
}

void gpu_set_clock(Gpu *gpu, uint64_t tick)
{
    gpu_launch(gpu, clock_kernel, 1, 1, (uint64_t *)gpu->clock.data, 0U, tick);
}

static void launch_ticks(const Engine *engine, PhaseArgs args, uint64_t ticks)
{
    for (; args.tick.number < ticks && !((Gpu *)engine->backend)->failed; args.tick.number++)
        phase_list_run(engine->phases, &args);
}

/* The host does not synchronise between ticks. */
static void run(const Engine *engine, const void *state, uint32_t events, Tick first,
                uint64_t ticks)
{
    Gpu *gpu = (Gpu *)engine->backend;
    const PhaseArgs args = {state, Tick{first.seed, 0}, nullptr, nullptr, events, gpu};
    gpu_set_clock(gpu, first.number);
    uint64_t launches = ticks / GRAPH_TICKS;
    if (launches >= MIN_GRAPH_LAUNCHES &&
        GPU_TRY(gpu, "recording ticks",
                cudaStreamBeginCapture(gpu->stream, cudaStreamCaptureModeThreadLocal))) {
        launch_ticks(engine, args, GRAPH_TICKS);
        gpu_launch(gpu, clock_kernel, 1, 1, (uint64_t *)gpu->clock.data, 1U, GRAPH_TICKS);
        cudaGraph_t graph = nullptr;
        cudaGraphExec_t instance = nullptr;
        gpu_check(gpu, cudaStreamEndCapture(gpu->stream, &graph), "recording ticks");
        (void)GPU_TRY(gpu, "preparing ticks", cudaGraphInstantiateWithFlags(&instance, graph, 0));
        while (launches > 0 &&
               GPU_TRY(gpu, "playing ticks", cudaGraphLaunch(instance, gpu->stream)))
            launches--;
        if (instance)
            gpu_check(gpu, cudaGraphExecDestroy(instance), "freeing ticks");
        if (graph)
            gpu_check(gpu, cudaGraphDestroy(graph), "freeing ticks");
        ticks %= GRAPH_TICKS;
    }
    launch_ticks(engine, args, ticks);
}

static void fetch(const Engine *engine, void *host, const void *array, size_t bytes)
{
    gpu_fetch((Gpu *)engine->backend, host, array, bytes);
}

static void observe(const Engine *engine, const void *state, const View *view, void *out,
                    size_t bytes)
{
    Gpu *gpu = (Gpu *)engine->backend;
    gpu_reserve(gpu, &gpu->results, bytes);
    gpu_zero(gpu, gpu->results.data, bytes);
    const PhaseArgs args = {
        state, Tick{}, view, gpu->results.data, (uint32_t)(view ? ON_PICTURE : ON_STATISTICS), gpu};
    phase_list_run(engine->phases, &args);
    gpu_fetch(gpu, out, gpu->results.data, bytes);
}

#define DECLARE(name) extern const PhaseList name##_gpu;
EACH_WORLD(DECLARE)
DECLARE(custom)

Engine gpu_engine(Gpu *gpu, const World *world)
{
#define MATCH(each) strcmp(world->name, #each) == 0 ? &each##_gpu:
    return Engine{gpu,  world->source ? &custom_gpu : EACH_WORLD(MATCH) nullptr, true, run, observe,
                  fetch};
}
