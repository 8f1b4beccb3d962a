/* Where a simulation computes, and what to call that. */
#pragma once

#include "core/team.h"
#include "core/text.h"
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
    Team team;
    bool device_is_chosen; /* so a sweep takes no other */
} Hardware;

/* Such as "cpu avx2, 2 threads". */
Word team_description(const Team *team);
Word gpu_description(const Gpu *gpu);

/* The same for a GPU that is not open, if it can be used. */
bool gpu_describe(int device, Word *description, Error *error);
