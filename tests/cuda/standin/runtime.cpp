/* The calls of the CUDA runtime. Work is done at once, unless a stream is recording it. */
#include "internal.h"

#include <cstdio>
#include <cstring>
#include <functional>
#include <utility>
#include <vector>

StandIn stand_in = {1, STANDIN_CUDA_VERSION, 1, size_t(1) << 30};

namespace standin
{

struct Graph {
    std::vector<std::function<void()>> work;
};

struct Stream {
    Graph *recording;
};

namespace
{

int recordings;
cudaError_t last_error; /* only of allocations */

cudaError_t submit(cudaStream_t stream, const std::function<void()> &work)
{
    if (stream->recording) {
        stream->recording->work.push_back(work);
    } else {
        unlock_memory();
        work();
        lock_memory();
    }
    return cudaSuccess;
}

/* As on a real device, a fault in a kernel shows only in the calls that come after it. */
cudaError_t enter(const char *name)
{
    if (++stand_in.calls == stand_in.failing_call) {
        stand_in.failed_call = name;
        return cudaErrorUnknown;
    }
    if (stand_in.driver < STANDIN_CUDA_VERSION)
        return cudaErrorInsufficientDriver;
    if (stand_in.devices == 0)
        return cudaErrorNoDevice;
    return *stand_in.fault ? cudaErrorLaunchFailure : cudaSuccess;
}

template <class T>
cudaError_t create(T **place, const T &value)
{
    *place = new T(value);
    stand_in.leaks++;
    return cudaSuccess;
}

/* It goes even if the call fails, so that a count of leaks blames only the caller. */
template <class T>
cudaError_t destroy(T *thing, const char *name)
{
    delete thing;
    stand_in.leaks--;
    return enter(name);
}

} // namespace

#define ENTER()                                       \
    if (cudaError_t error = standin::enter(__func__)) \
    return error

cudaError_t launch(const cudaLaunchConfig_t *config, void (*call)(const void *),
                   const void *closure, size_t size)
{
    ENTER();
    unsigned blocks = config->gridDim.x;
    unsigned threads = config->blockDim.x;
    if (stand_in.launch_error)
        return cudaError_t(stand_in.launch_error);
    if (blocks == 0 || threads == 0 || threads > 1024 || size > 4096)
        return cudaErrorInvalidValue;
    std::vector<char> copy(size);
    memcpy(copy.data(), closure, size);
    return submit(config->stream, [=] { run_kernel(blocks, threads, call, copy.data(), size); });
}

} // namespace standin

using namespace standin;

const char *cudaGetErrorString(cudaError_t error)
{
    return error == cudaErrorLaunchFailure ? stand_in.fault : "an error from the stand-in";
}

cudaError_t cudaGetLastError()
{
    return std::exchange(last_error, cudaSuccess);
}

cudaError_t cudaDriverGetVersion(int *version)
{
    *version = stand_in.driver;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int *count)
{
    ENTER();
    *count = stand_in.devices;
    return cudaSuccess;
}

cudaError_t cudaSetDevice(int device)
{
    ENTER();
    stand_in.chosen_device = device;
    return device < stand_in.devices ? cudaSuccess : cudaErrorInvalidValue;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int device)
{
    ENTER();
    snprintf(properties->name, sizeof properties->name, "host stand-in %d, not a GPU", device);
    properties->multiProcessorCount = 2;
    return cudaSuccess;
}

cudaError_t cudaMalloc(void **array, size_t bytes)
{
    ENTER();
    if (recordings > 0)
        return cudaErrorStreamCaptureUnsupported;
    *array = allocate(bytes);
    stand_in.leaks += *array != nullptr;
    return *array ? cudaSuccess : (last_error = cudaErrorMemoryAllocation);
}

cudaError_t cudaFree(void *array)
{
    if (array && (recordings > 0 || !release(array)))
        return cudaErrorInvalidValue;
    stand_in.leaks -= array != nullptr;
    return enter(__func__);
}

cudaError_t cudaMemsetAsync(void *array, int value, size_t bytes, cudaStream_t stream)
{
    ENTER();
    return submit(stream, [=] {
        if (check(array, bytes, Access::Write))
            memset(array, value, bytes);
    });
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream)
{
    ENTER();
    bool upload = kind == cudaMemcpyHostToDevice;
    if (is_device(to) != upload || is_device(from) == upload)
        return cudaErrorInvalidValue;
    return submit(stream, [=] {
        if (upload ? check(to, bytes, Access::Write) : check(from, bytes, Access::Read))
            memcpy(to, from, bytes);
    });
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned /*flags*/)
{
    ENTER();
    return create(stream, Stream{});
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream)
{
    ENTER();
    return stream->recording ? cudaErrorStreamCaptureUnsupported : cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream)
{
    return destroy(stream, __func__);
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode /*mode*/)
{
    ENTER();
    recordings++;
    return create(&stream->recording, Graph{});
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph)
{
    recordings--;
    *graph = stream->recording;
    stream->recording = nullptr;
    return enter(__func__);
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *player, cudaGraph_t graph,
                                          unsigned long long /*flags*/)
{
    ENTER();
    return create(player, *graph);
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t player, cudaStream_t stream)
{
    ENTER();
    for (const auto &work : player->work)
        submit(stream, work);
    return cudaSuccess;
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t player)
{
    return destroy(player, __func__);
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph)
{
    return destroy(graph, __func__);
}
