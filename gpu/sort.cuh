/* The spatial hash's counting sort on the device: the counterpart of core/cpu_sort.h. */
#pragma once

#include "core/spatial_hash.h"
#include "gpu/launch.cuh"

/* Up to this many agents are sorted by one block in one launch. The general sort takes five. */
enum : uint32_t { MAX_BLOCK_SORT = 4096, SORT_BLOCK = 512 };

/* The sum of `value` over the threads of the block that come before this one. */
RULE uint32_t block_prefix(uint32_t value)
{
    __shared__ uint32_t warp_total[SORT_BLOCK / WARP];
    uint32_t lane = threadIdx.x % WARP;
    uint32_t inclusive = value;
    for (uint32_t distance = 1; distance < WARP; distance *= 2) {
        uint32_t earlier = __shfl_up_sync(FULL_WARP_MASK, inclusive, distance);
        inclusive += lane >= distance ? earlier : 0;
    }
    if (lane == WARP - 1)
        warp_total[threadIdx.x / WARP] = inclusive;
    __syncthreads();
    for (uint32_t warp = 0; warp < threadIdx.x / WARP; warp++)
        inclusive += warp_total[warp];
    return inclusive - value;
}

RULE void block_scan(uint32_t *values, uint32_t count)
{
    uint32_t per_thread = (count + SORT_BLOCK - 1) / SORT_BLOCK;
    uint32_t first = MIN(threadIdx.x * per_thread, count);
    uint32_t end = MIN(first + per_thread, count);
    uint32_t sum = 0;
    for (uint32_t i = first; i < end; i++)
        sum += values[i];
    sum = block_prefix(sum);
    for (uint32_t i = first; i < end; i++) {
        uint32_t value = values[i];
        values[i] = sum;
        sum += value;
    }
}

RULE void count_agent(const SpatialHash *hash, size_t agent)
{
    if (hash->bin[agent] != NO_BIN)
        hash->rank[agent] = shared_increment(&hash->start[hash->bin[agent]]);
}

template <auto locate, auto place, class Struct>
__global__ void __launch_bounds__(SORT_BLOCK, 1)
    block_sort_kernel(const Struct state, const SpatialHash hash, DeviceTick tick, uint32_t agents)
{
    for (uint32_t bin = threadIdx.x; bin <= spatial_bins(&hash); bin += SORT_BLOCK)
        hash.start[bin] = 0;
    __syncthreads();
    for (uint32_t agent = threadIdx.x; agent < agents; agent += SORT_BLOCK) {
        locate(&state, tick_of(tick), agent);
        count_agent(&hash, agent);
    }
    __syncthreads();
    block_scan(hash.start, spatial_bins(&hash) + 1);
    __syncthreads();
    for (uint32_t agent = threadIdx.x; agent < agents; agent += SORT_BLOCK)
        place(&state, tick_of(tick), agent);
}

template <auto locate, class Struct>
__global__ void __launch_bounds__(BLOCK, 1)
    count_kernel(const Struct state, const SpatialHash hash, DeviceTick tick, uint32_t agents)
{
    if (thread_index() < agents) {
        locate(&state, tick_of(tick), thread_index());
        count_agent(&hash, thread_index());
    }
}

/* Runs `locate` to set each agent's bin, counts the bins, and runs `place` to copy the agents. */
template <auto locate, auto place, class Struct>
void gpu_sort(Gpu *gpu, const Struct *state, const SpatialHash &hash, DeviceTick tick,
              uint32_t agents)
{
    if (agents <= MAX_BLOCK_SORT) {
        gpu_launch(gpu, block_sort_kernel<locate, place, Struct>, 1, SORT_BLOCK, *state, hash, tick,
                   agents);
        return;
    }
    uint32_t counters = hash.shape.nx * hash.shape.ny * hash.shape.nz + 1;
    gpu_zero(gpu, hash.start, counters * sizeof *hash.start);
    gpu_launch(gpu, count_kernel<locate, Struct>, blocks_for(agents), BLOCK, *state, hash, tick,
               agents);
    gpu_scan(gpu, hash.start, counters);
    gpu_each<place>(gpu, state, tick, agents);
}
