/* Where a simulation computes, and what to call that. */
#pragma once

#include "base/text.h"
#include "core/cpu_backend.h"
#include "gpu/gpu.h"

/* A tick on a GPU costs some 30 microseconds in launches, so it pays only where the CPU's threads
 * would need a few times that. */
#define GPU_PAYS_NANOSECONDS 100e3

typedef enum { BACKEND_AUTO, BACKEND_CPU, BACKEND_CUDA } Backend;
extern const char *const backend_names[]; /* ends with NULL */

/* Where to compute. None of it changes a result. */
typedef struct {
    Backend backend;
    int device;
    Cpu cpu;
    bool device_is_chosen; /* so a sweep takes no other */
} Hardware;

/* Such as "cpu avx2, 2 threads". */
ShortText cpu_description(const Cpu *cpu);
ShortText gpu_description(const Gpu *gpu);

/* The same for a GPU that is not open, if it can be used. */
bool gpu_describe(int device, ShortText *description, Error *error);
