/* Runs a world's rules on the device: the counterpart of core/cpu_backend.h.
 *
 * A kernel's body is a RULE, `body(const In *in, Task task)`. It may get more blocks than it asked
 * for, because it shares the launch with larger worlds. */
#pragma once

#include "gpu/task.cuh"

static inline uint32_t blocks_for(uint64_t threads)
{
    return (uint32_t)((threads + BLOCK - 1) / BLOCK);
}

/* How many threads each agent could have, where one each would not fill the card. */
static inline uint32_t threads_per_agent(const Gpu *gpu, uint32_t agents)
{
    return gpu->card.multiprocessors * 1024 / gpu->batch_size / MAX(agents, 1U);
}

/* These two count the threads of one world. */
RULE size_t thread_index()
{
    return (size_t)blockIdx.x * blockDim.x + threadIdx.x;
}

RULE size_t thread_count()
{
    return (size_t)gridDim.x * blockDim.x;
}

/* With a higher MIN_BLOCKS for each multiprocessor, ptxas must use fewer registers. */
template <auto body, class In, uint32_t THREADS, uint32_t MIN_BLOCKS>
static __global__ void __launch_bounds__(THREADS, MIN_BLOCKS)
    task_kernel(const Task *__restrict__ tasks, uint32_t repeat)
{
    Task task = tasks[blockIdx.y];
    task.tick.number += repeat;
    const In *__restrict__ in = (const In *)task.in;
    body(in, task);
}

template <auto body, class In, uint32_t THREADS, uint32_t MIN_BLOCKS>
static cudaError_t launch_tasks(const cudaLaunchConfig_t *config, const Task *tasks,
                                uint32_t repeat)
{
    return cudaLaunchKernelEx(config, task_kernel<body, In, THREADS, MIN_BLOCKS>, tasks, repeat);
}

template <auto body, class In, uint32_t THREADS = BLOCK, uint32_t MIN_BLOCKS = 1>
static constexpr Kernel kernel_of()
{
    return Kernel{launch_tasks<body, In, THREADS, MIN_BLOCKS>, THREADS};
}

/* Queues a kernel whose body gets a copy of `*in`. */
template <auto body, uint32_t THREADS = BLOCK, uint32_t MIN_BLOCKS = 1, class In>
static void gpu_launch(Gpu *gpu, uint32_t blocks, const In *in, Tick tick, uint64_t count = 0,
                       void *out = nullptr)
{
    gpu_enqueue(gpu, kernel_of<body, In, THREADS, MIN_BLOCKS>(), blocks, Task{in, out, tick, count},
                sizeof *in);
}

template <auto rule, class Struct>
RULE void each_body(const Struct *state, Task task)
{
    if (thread_index() < task.count)
        rule(state, task.tick, thread_index());
}

/* Runs `rule(const Struct *, Tick, size_t item)` for items 0 to count - 1. */
template <auto rule, class Struct>
static void gpu_each(Gpu *gpu, const Struct *state, Tick tick, uint32_t count)
{
    gpu_launch<each_body<rule, Struct>>(gpu, blocks_for(count), state, tick, count);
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
RULE void sum_body(const Struct *state, Task task)
{
    if (thread_index() / WARP * WARP >= task.count)
        return;
    Sums sums = {};
    for (size_t item = thread_index(); item < task.count; item += thread_count())
        rule(state, task.tick, &sums, item);

    int64_t own[sizeof sums / sizeof(int64_t)];
    memcpy(own, &sums, sizeof sums);
#pragma unroll
    for (size_t i = 0; i < COUNT_OF(own); i++) {
        int64_t sum = sum_over_lanes<WARP>(own[i]);
        if (threadIdx.x % WARP == 0 && sum != 0)
            shared_add((int64_t *)task.out + i, sum);
    }
}

/* Runs `rule(const Struct *, Tick, Sums *, size_t item)`, and adds to a total on the device. The
 * more items a thread has, the less it costs to add up the threads' sums. */
template <auto rule, class Struct, class Sums>
static void gpu_sum(Gpu *gpu, const Struct *state, Tick tick, Sums *total, uint32_t count)
{
    uint32_t max_blocks = MAX(8 * gpu->card.multiprocessors / gpu->batch_size, 1U);
    gpu_launch<sum_body<rule, Sums, Struct>>(gpu, MIN(blocks_for(count), max_blocks), state, tick,
                                             count, total);
}

template <class Struct>
struct Drawing {
    Struct state;
    View view;
};

template <auto rule, class Struct>
RULE void draw_body(const Drawing<Struct> *drawing, Task task)
{
    if (thread_index() < task.count)
        rule(&drawing->state, &drawing->view, (uint32_t *)task.out, thread_index());
}

/* Runs `rule(const Struct *, const View *, uint32_t *words, size_t item)` for each item. */
template <auto rule, class Struct>
static void gpu_draw(Gpu *gpu, const Struct *state, const View *view, void *words, uint32_t count)
{
    const Drawing<Struct> drawing = {*state, *view};
    gpu_launch<draw_body<rule, Struct>>(gpu, blocks_for(count), &drawing, Tick{}, count, words);
}
