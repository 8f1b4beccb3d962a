/* Prefix sums within one block. All of its threads must call these. */
#pragma once

#include "gpu/launch.cuh"

/* The sum of `value` over the threads of the block that come before this one. */
RULE uint32_t block_prefix(uint32_t value)
{
    __shared__ uint32_t warp_total[WARP];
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

/* Replaces each value with `start` plus the sum of those before it. */
RULE void block_scan(uint32_t *values, uint32_t count, uint32_t start)
{
    uint32_t per_thread = (count + blockDim.x - 1) / blockDim.x;
    uint32_t first = MIN(threadIdx.x * per_thread, count);
    uint32_t end = MIN(first + per_thread, count);
    uint32_t sum = 0;
    for (uint32_t i = first; i < end; i++)
        sum += values[i];
    sum = start + block_prefix(sum);
    for (uint32_t i = first; i < end; i++) {
        uint32_t value = values[i];
        values[i] = sum;
        sum += value;
    }
}
