/* The engine that runs a world's phases on a GPU. gpu/gpu.h declares the part that C code uses. */
#pragma once

#include "gpu/device.cuh"

/* Sets the tick that DeviceTicks count from. */
void gpu_set_clock(Gpu *gpu, uint64_t tick);
