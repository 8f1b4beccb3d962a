/* An open device, as the .cu files see it. */
#pragma once

#include "gpu/gpu.h"

/* Device memory that can grow. Growing discards its contents. */
struct Buffer {
    void *data;
    size_t bytes;
};

struct Gpu {
    int device;
    char name[256];
    int architecture;
    uint32_t multiprocessors;
    cudaStream_t stream;

    bool failed;
    Error error;

    Buffer arrays[MAX_FIELDS];
    Buffer clock;   /* the uint64_t that DeviceTicks count from */
    Buffer deaths;  /* for a DeathWatch */
    Buffer results; /* the sums or the picture that will be copied to the host */
    Buffer scan;    /* CUB's workspace */
};

/* Records the first failure. Returns false if there has been one. */
bool gpu_check(Gpu *gpu, cudaError_t result, const char *doing);

/* Makes a call, unless an earlier one has failed. */
#define GPU_TRY(gpu, doing, call) (!(gpu)->failed && gpu_check(gpu, call, doing))

/* Grows the buffer to at least `bytes`. It may not be called during CUDA graph capture. */
void gpu_reserve(Gpu *gpu, Buffer *buffer, size_t bytes);

void gpu_zero(Gpu *gpu, void *array, size_t bytes);

/* Waits for the queued work, and copies from the device. */
void gpu_fetch(Gpu *gpu, void *host, const void *device, size_t bytes);

/* Replaces each value with the sum of those before it. Reserve first, for the longest array. */
void gpu_scan_reserve(Gpu *gpu, size_t count);
void gpu_scan(Gpu *gpu, uint32_t *values, uint32_t count);
