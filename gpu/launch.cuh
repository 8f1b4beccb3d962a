/* Runs a world's rules on the device: the counterpart of core/cpu_backend.h. Kernels take the
 * world's struct by value, so its constants and pointers lie in the constant bank. Their launch
 * bounds ask for only one block per multiprocessor, or ptxas would spill registers to fit more. */
#pragma once

#include "gpu/device.cuh"

enum : uint32_t { WARP = 32, BLOCK = 256, FULL_WARP_MASK = 0xffffffff };

static inline uint32_t blocks_for(uint64_t threads)
{
    return (uint32_t)((threads + BLOCK - 1) / BLOCK);
}

/* How many threads each agent could have, where one each would not fill the card. */
static inline uint32_t threads_per_agent(const Gpu *gpu, uint32_t agents)
{
    return gpu->multiprocessors * 1024 / MAX(agents, 1U);
}

RULE size_t thread_index()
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

/* A tick as an offset from a counter on the device, so that a CUDA graph can be replayed. */
struct DeviceTick {
    uint64_t seed;
    const uint64_t *clock;
    uint32_t offset;
};

RULE Tick tick_of(DeviceTick tick)
{
    return Tick{tick.seed, *tick.clock + tick.offset};
}

static inline DeviceTick device_tick(const PhaseArgs *args)
{
    const uint64_t *clock = (const uint64_t *)((const Gpu *)args->backend)->clock.data;
    return DeviceTick{args->tick.seed, clock, (uint32_t)args->tick.number};
}

template <auto rule, class Struct>
__global__ void __launch_bounds__(BLOCK, 1)
    each_kernel(const Struct state, DeviceTick tick, uint32_t count)
{
    if (thread_index() < count)
        rule(&state, tick_of(tick), thread_index());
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
    return __shfl_sync(FULL_WARP_MASK, value, 0);
}

/* Returns to each thread the sum over its aligned group of LANES. The whole warp must call it. */
template <uint32_t LANES>
RULE int64_t sum_over_lanes(int64_t value)
{
    for (uint32_t distance = LANES / 2; distance > 0; distance /= 2)
        value += __shfl_xor_sync(FULL_WARP_MASK, (long long)value, (int)distance);
    return value;
}

template <auto rule, class Sums, class Struct>
__global__ void __launch_bounds__(BLOCK, 1)
    sum_kernel(const Struct state, DeviceTick tick, int64_t *total, uint32_t count)
{
    Sums sums = {};
    for (size_t item = thread_index(); item < count; item += (size_t)gridDim.x * blockDim.x)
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
    gpu_launch(gpu, sum_kernel<rule, Sums, Struct>,
               MIN(blocks_for(count), 8 * gpu->multiprocessors), BLOCK, *state, tick,
               (int64_t *)total, count);
}

template <auto rule, class Struct>
__global__ void __launch_bounds__(BLOCK, 1)
    draw_kernel(const Struct state, const View view, uint32_t *words, uint32_t count)
{
    if (thread_index() < count)
        rule(&state, &view, words, thread_index());
}
