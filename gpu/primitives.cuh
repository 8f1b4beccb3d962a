/* Kernels that are the same for every world. Each function queues its work. */
#pragma once

#include "gpu/task.cuh"

void gpu_zero(Gpu *gpu, void *array, size_t bytes);
void gpu_copy(Gpu *gpu, void *to, const void *from, size_t bytes);

/* Copies task.count bytes from task.in to task.out with one block, and pads them to 8 bytes. */
extern const Kernel gather_kernel;

/* Replaces each value with the sum of those before it. Reserve first, for the longest array. */
void gpu_scan_reserve(Gpu *gpu, size_t count);
void gpu_scan(Gpu *gpu, uint32_t *values, uint32_t count);

/* Raises `*found` to the complement of the first row that has the id, if any has. */
void gpu_find(Gpu *gpu, const IdColumn *ids, uint64_t id, uint64_t *found);
