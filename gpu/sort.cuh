/* The spatial hash's counting sort on the device: the counterpart of core/cpu_sort.h. */
#pragma once

#include "core/spatial_hash.h"
#include "gpu/block_scan.cuh"
#include "gpu/primitives.cuh"

/* Up to this many agents are sorted by one block in one launch. The general sort takes up to six.
 */
enum : uint32_t { MAX_BLOCK_SORT = 4096, SORT_BLOCK = 512 };

template <class Struct>
struct Sorting {
    Struct state;
    SpatialHash hash;
};

template <auto locate, class Struct>
RULE void count_agent(const Sorting<Struct> *sorting, Tick tick, size_t agent)
{
    const SpatialHash *hash = &sorting->hash;
    locate(&sorting->state, tick, agent);
    if (hash->bin[agent] != NO_BIN)
        hash->rank[agent] = shared_increment(&hash->start[hash->bin[agent]]);
}

template <auto locate, auto place, class Struct>
RULE void block_sort_body(const Sorting<Struct> *sorting, Task task)
{
    const SpatialHash *hash = &sorting->hash;
    uint32_t counters = spatial_bins(hash) + 1;
    for (uint32_t bin = threadIdx.x; bin < counters; bin += SORT_BLOCK)
        hash->start[bin] = 0;
    __syncthreads();
    for (uint32_t agent = threadIdx.x; agent < task.count; agent += SORT_BLOCK)
        count_agent<locate>(sorting, task.tick, agent);
    __syncthreads();
    block_scan(hash->start, counters, 0);
    __syncthreads();
    for (uint32_t agent = threadIdx.x; agent < task.count; agent += SORT_BLOCK)
        place(&sorting->state, task.tick, agent);
}

/* Runs `locate` to set each agent's bin, counts the bins, and runs `place` to copy the agents. */
template <auto locate, auto place, class Struct>
static void gpu_sort(Gpu *gpu, const Struct *state, const SpatialHash &hash, Tick tick,
                     uint32_t agents)
{
    const Sorting<Struct> sorting = {*state, hash};
    if (agents <= MAX_BLOCK_SORT) {
        gpu_launch<block_sort_body<locate, place, Struct>, SORT_BLOCK>(gpu, 1, &sorting, tick,
                                                                       agents);
        return;
    }
    uint32_t counters = hash.shape.nx * hash.shape.ny * hash.shape.nz + 1;
    gpu_zero(gpu, hash.start, counters * sizeof *hash.start);
    gpu_each<count_agent<locate, Struct>>(gpu, &sorting, tick, agents);
    gpu_scan(gpu, hash.start, counters);
    gpu_each<place>(gpu, state, tick, agents);
}
