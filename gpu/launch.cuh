/* Runs a world's rules on the device: the counterpart of core/cpu_backend.h. Kernels take the
 * world's struct by value, so its constants and pointers lie in the constant bank. Their bounds ask
 * for only one block a processor: left to choose, ptxas spills registers to fit in more. */
#pragma once

#include "gpu/device.cuh"

enum : uint32_t { WARP = 32, BLOCK = 256, WHOLE_WARP = 0xffffffff };

static inline uint32_t blocks_for(uint64_t threads)
{
    return (uint32_t)((threads + BLOCK - 1) / BLOCK);
}

/* Few agents cannot fill the card with one thread each. This is how many each could have. */
static inline uint32_t lanes_for(const Gpu *gpu, uint32_t agents)
{
    return gpu->processors * 1024 / MAX(agents, 1U);
}

RULE size_t thread_number()
{
    return (size_t)blockIdx.x * blockDim.x + threadIdx.x;
}

/* Every kernel is launched here. */
template <class... Parameters, class... Arguments>
void gpu_launch(Gpu *gpu, void (*kernel)(Parameters...), uint32_t blocks, uint32_t threads,
                const Arguments &...arguments)
{
    if (blocks == 0)
        return;
    cudaLaunchConfig_t config = {};
    config.gridDim = dim3(blocks);
    config.blockDim = dim3(threads);
    config.stream = gpu->stream;
    (void)GPU_TRY(gpu, "launching a kernel", cudaLaunchKernelEx(&config, kernel, arguments...));
}

/* A tick, counted from a clock on the device so that recorded launches can be played again. */
struct DeviceTick {
    uint64_t seed;
    const uint64_t *clock;
    uint32_t later;
};

RULE Tick tick_of(DeviceTick tick)
{
    return Tick{tick.seed, *tick.clock + tick.later};
}

void gpu_set_clock(Gpu *gpu, uint64_t tick);
void gpu_wind_clock(Gpu *gpu, uint64_t ticks);

/* For rules that ignore the tick. */
static inline DeviceTick gpu_any_tick(const Gpu *gpu)
{
    return DeviceTick{0, (const uint64_t *)gpu->clock.data, 0};
}

/* Good until the clock is next set. */
static inline DeviceTick gpu_tick(Gpu *gpu, Tick tick)
{
    gpu_set_clock(gpu, tick.number);
    return DeviceTick{tick.seed, (const uint64_t *)gpu->clock.data, 0};
}

/* A small world's tick costs less than launching its kernels one by one, so long runs record this
 * many ticks as a graph and play that over and over. */
enum { GRAPH_TICKS = 8, FEWEST_PLAYS = 4 };

/* Runs many ticks with no word from the host between them. `launch_tick(DeviceTick)` launches one.
 */
template <class LaunchTick>
void gpu_run_ticks(Gpu *gpu, Tick first, uint64_t ticks, LaunchTick launch_tick)
{
    DeviceTick tick = gpu_tick(gpu, first);
    uint64_t plays = ticks / GRAPH_TICKS;
    if (plays >= FEWEST_PLAYS &&
        GPU_TRY(gpu, "recording ticks",
                cudaStreamBeginCapture(gpu->stream, cudaStreamCaptureModeThreadLocal))) {
        for (tick.later = 0; tick.later < GRAPH_TICKS; tick.later++)
            launch_tick(tick);
        gpu_wind_clock(gpu, GRAPH_TICKS);
        cudaGraph_t graph = nullptr;
        cudaGraphExec_t player = nullptr;
        gpu_check(gpu, cudaStreamEndCapture(gpu->stream, &graph), "recording ticks");
        (void)GPU_TRY(gpu, "preparing ticks", cudaGraphInstantiateWithFlags(&player, graph, 0));
        while (plays > 0 && GPU_TRY(gpu, "playing ticks", cudaGraphLaunch(player, gpu->stream)))
            plays--;
        if (player)
            gpu_check(gpu, cudaGraphExecDestroy(player), "freeing ticks");
        if (graph)
            gpu_check(gpu, cudaGraphDestroy(graph), "freeing ticks");
        ticks %= GRAPH_TICKS;
    }
    for (tick.later = 0; tick.later < ticks && !gpu->failed; tick.later++)
        launch_tick(tick);
}

template <auto rule, class Struct>
__global__ void __launch_bounds__(BLOCK, 1)
    each_kernel(const Struct state, DeviceTick tick, uint32_t count)
{
    if (thread_number() < count)
        rule(&state, tick_of(tick), thread_number());
}

/* Runs `rule(const Struct *, Tick, size_t item)` for items 0 to count - 1. */
template <auto rule, class Struct>
void gpu_each(Gpu *gpu, const Struct *state, DeviceTick tick, uint32_t count)
{
    gpu_launch(gpu, each_kernel<rule, Struct>, blocks_for(count), BLOCK, *state, tick, count);
}

template <class Number>
RULE Number from_lane_0(Number value)
{
    return __shfl_sync(WHOLE_WARP, value, 0);
}

/* The total over each aligned group of LANES threads, for all of them. The whole warp must call. */
template <uint32_t LANES>
RULE int64_t sum_over_lanes(int64_t value)
{
    for (uint32_t apart = LANES / 2; apart > 0; apart /= 2)
        value += __shfl_xor_sync(WHOLE_WARP, (long long)value, (int)apart);
    return value;
}

template <auto rule, class Sums, class Struct>
__global__ void __launch_bounds__(BLOCK, 1)
    sum_kernel(const Struct state, DeviceTick tick, int64_t *total, uint32_t count)
{
    Sums sums = {};
    for (size_t item = thread_number(); item < count; item += (size_t)gridDim.x * blockDim.x)
        rule(&state, tick_of(tick), &sums, item);

    int64_t own[sizeof sums / sizeof(int64_t)];
    memcpy(own, &sums, sizeof sums);
#pragma unroll
    for (size_t i = 0; i < COUNT_OF(own); i++) {
        int64_t sum = sum_over_lanes<WARP>(own[i]);
        if (threadIdx.x % WARP == 0 && sum != 0)
            shared_add(&total[i], sum);
    }
}

/* Runs `rule(const Struct *, Tick, Sums *, size_t item)`, and adds to a total on the device. */
template <auto rule, class Struct, class Sums>
void gpu_sum(Gpu *gpu, const Struct *state, DeviceTick tick, Sums *total, uint32_t count)
{
    gpu_launch(gpu, sum_kernel<rule, Sums, Struct>, MIN(blocks_for(count), 8 * gpu->processors),
               BLOCK, *state, tick, (int64_t *)total, count);
}

/* The same for a rule that ignores the tick, but it brings back the total. */
template <auto rule, class Sums, class Struct>
void gpu_tally(Gpu *gpu, const Struct *state, int64_t *sums, uint32_t count)
{
    gpu_sum<rule>(gpu, state, gpu_any_tick(gpu), (Sums *)gpu_results(gpu, sizeof(Sums)), count);
    gpu_fetch(gpu, sums, gpu->results.data, sizeof(Sums));
}

template <auto rule, class Struct>
__global__ void __launch_bounds__(BLOCK, 1)
    sample_kernel(const Struct state, const View view, uint32_t *words, uint32_t count)
{
    if (thread_number() < count)
        rule(&state, &view, words, thread_number());
}

/* Draws with `rule(const Struct *, const View *, uint32_t *words, size_t item)`. Only the words
 * come back. */
template <auto rule, class Struct>
void gpu_sample(Gpu *gpu, const Struct *state, const View *view, uint32_t *words, uint32_t count)
{
    size_t bytes = view_words(view) * sizeof *words;
    uint32_t *drawn = (uint32_t *)gpu_results(gpu, bytes);
    gpu_launch(gpu, sample_kernel<rule, Struct>, blocks_for(count), BLOCK, *state, *view, drawn,
               count);
    gpu_fetch(gpu, words, drawn, bytes);
}
