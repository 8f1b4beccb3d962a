#include "gpu/graphs.cuh"

#include <algorithm>

enum : size_t { MAX_GRAPHS = 16, MIN_GRAPH_LAUNCHES = 16, MAX_GRAPH_LAUNCHES = 8192 };

static void launch_each(Gpu *gpu, const Task *tasks, const std::vector<Launch> &launches)
{
    for (const Launch &launch : launches) {
        cudaLaunchConfig_t config = {};
        config.gridDim = dim3(launch.blocks, launch.worlds);
        config.blockDim = dim3(launch.kernel.threads);
        config.stream = gpu->card.stream;
        (void)GPU_TRY(gpu, "launching a kernel",
                      launch.kernel.launcher(&config, tasks + launch.first_task, launch.repeat));
    }
}

static void record(Gpu *gpu, CachedGraph *cached)
{
    cudaStream_t stream = gpu->card.stream;
    if (!GPU_TRY(gpu, "recording ticks",
                 cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal)))
        return;
    launch_each(gpu, cached->tasks, cached->launches);
    cudaGraph_t graph = nullptr;
    gpu_check(gpu, cudaStreamEndCapture(stream, &graph), "recording ticks");
    (void)GPU_TRY(gpu, "preparing ticks",
                  cudaGraphInstantiateWithFlags(&cached->instance, graph, 0));
    if (graph)
        gpu_check(gpu, cudaGraphDestroy(graph), "freeing ticks");
}

void graphs_launch(GraphCache *cache, Gpu *gpu, const Task *tasks,
                   const std::vector<Launch> &launches)
{
    if (launches.size() < MIN_GRAPH_LAUNCHES || launches.size() > MAX_GRAPH_LAUNCHES) {
        launch_each(gpu, tasks, launches);
        return;
    }
    auto found = std::find_if(cache->begin(), cache->end(), [&](const CachedGraph &cached) {
        return cached.tasks == tasks && cached.launches == launches;
    });
    if (found != cache->end()) {
        cache->splice(cache->begin(), *cache, found);
        if (!found->instance)
            record(gpu, &*found);
        (void)GPU_TRY(gpu, "playing ticks", cudaGraphLaunch(found->instance, gpu->card.stream));
        return;
    }
    cache->push_front(CachedGraph{tasks, launches, nullptr});
    if (cache->size() > MAX_GRAPHS) {
        if (cache->back().instance)
            gpu_check(gpu, cudaGraphExecDestroy(cache->back().instance), "freeing ticks");
        cache->pop_back();
    }
    launch_each(gpu, tasks, launches);
}

void graphs_free(GraphCache *cache)
{
    for (const CachedGraph &cached : *cache) {
        if (cached.instance)
            (void)cudaGraphExecDestroy(cached.instance);
    }
    cache->clear();
}
