/* The choice of CPU or GPU for a simulation, and descriptions of that choice for display. */
#pragma once

#include "base/text.h"
#include "core/cpu_backend.h"
#include "gpu/gpu.h"

/* The CPU time per tick above which a GPU is faster. A tick on a GPU spends about 30 microseconds
 * on kernel launches, so the CPU's threads must need a few times that. */
#define MIN_GPU_TICK_NANOSECONDS 100e3

/* Waiting for a GPU leaves it idle, so a run that nobody watches asks for at least so many ticks.
 */
enum { MIN_GPU_BATCH_TICKS = 32 };

typedef enum { BACKEND_AUTO, BACKEND_CPU, BACKEND_CUDA } Backend;
extern const char *const backend_names[]; /* ends with NULL */

/* None of these settings changes a result. */
typedef struct {
    Backend backend;
    int device;
    Cpu cpu;
    bool device_is_chosen; /* the user named the device, so a sweep uses no other GPU */
    Gpu *gpu;              /* a member of a batch for BACKEND_CUDA to use; NULL to open `device` */
} Hardware;

/* These return a description such as "cpu avx2, 2 threads". */
ShortText cpu_description(const Cpu *cpu);
ShortText gpu_description(const Gpu *gpu);

/* Opens a GPU just long enough to describe it. Fails if the GPU cannot be used. */
bool gpu_describe(int device, ShortText *description, Error *error);
