/* A Gpu as the .cu files see it, with its error handling and its memory. */
#pragma once

#include "gpu/gpu.h"

/* Device memory that can grow. Growing discards its contents. */
struct Buffer {
    void *data;
    size_t bytes;
};

/* What never changes about an open batch. */
struct Card {
    int device;
    char name[256];
    int architecture;
    uint32_t multiprocessors;
    size_t free_memory;
    cudaStream_t stream;
};

struct Queue;

struct Gpu {
    Card card;
    GpuBatch *batch;
    bool owns_batch;
    uint32_t batch_size; /* as of its last wait; it only affects the choice of kernels */
    Queue *queue;

    bool failed, is_out_of_memory;
    Error error;

    Buffer arrays[MAX_FIELDS];
    Buffer deaths;    /* for a DeathWatch */
    Buffer life_log;  /* its count, and then its events */
    Buffer tile_sums; /* the workspace of a scan */
    Buffer constants; /* a copy of the queue's */

    /* Sums and pictures on their way to the host. Only the first `results_dirty` bytes may be
     * other than zero, and `results_used` have been given out since the last wait. */
    Buffer results;
    size_t results_used, results_dirty;
};

/* Records the first failure. Returns false if there has been one. */
bool gpu_check(Gpu *gpu, cudaError_t result, const char *doing);

/* Makes a call, unless an earlier one has failed. */
#define GPU_TRY(gpu, doing, call) (!(gpu)->failed && gpu_check(gpu, call, doing))

/* Grows the buffer to at least `bytes`. No work that is still in a queue may refer to it. */
void gpu_reserve(Gpu *gpu, Buffer *buffer, size_t bytes);

/* Copies at once, after the work that has been launched. This bypasses the queue. */
void gpu_copy_from_host(Gpu *gpu, void *device, const void *host, size_t bytes);
