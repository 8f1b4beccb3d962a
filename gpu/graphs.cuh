/* Launches a list of kernels, as a CUDA graph if the same list has been launched before.
 *
 * A small world's tick costs less than launching its kernels one by one. A graph holds only the
 * kernels, their grids and the addresses of their tasks, so no edit of a world can outdate it. */
#pragma once

#include "gpu/merge.cuh"

#include <list>

struct CachedGraph {
    const Task *tasks;
    std::vector<Launch> launches;
    cudaGraphExec_t instance; /* NULL until the list comes a second time */
};

/* The most recently used comes first. */
using GraphCache = std::list<CachedGraph>;

/* `tasks` is on the device. Any failure is recorded in `gpu`. */
void graphs_launch(GraphCache *cache, Gpu *gpu, const Task *tasks,
                   const std::vector<Launch> &launches);

void graphs_free(GraphCache *cache);
