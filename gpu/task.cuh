/* Queues work for the card. A kernel launch serves many worlds: each has one row of blocks, and
 * reads its operands from tasks[blockIdx.y]. The rows are as long as the largest world needs. */
#pragma once

#include "gpu/device.cuh"

enum : uint32_t { WARP = 32, BLOCK = 256, FULL_WARP_MASK = 0xffffffff };

struct Task {
    const void *in; /* usually a copy of the world's struct */
    void *out;
    Tick tick; /* of the first repeat */
    uint64_t count;
};

/* Launches one kernel. `repeat` is added to each task's tick. */
using Launcher = cudaError_t(const cudaLaunchConfig_t *config, const Task *tasks, uint32_t repeat);

struct Kernel {
    Launcher *launcher;
    uint32_t threads; /* in a block */
};

/* Adds a launch to the queue. If `in_bytes` is not 0, task.in is on the host and is copied now. */
void gpu_enqueue(Gpu *gpu, Kernel kernel, uint32_t blocks, Task task, size_t in_bytes);

/* The launches that are queued between these two calls run `repeats` times, once for each tick. */
void gpu_begin_ticks(Gpu *gpu, uint32_t repeats);
void gpu_end_ticks(Gpu *gpu);

/* Asks for a copy from the device, which is made after all the work before the next wait. */
void gpu_fetch(Gpu *gpu, void *host, const void *device, size_t bytes);

/* Empties the queue without running it. */
void gpu_discard_work(Gpu *gpu);
