/* The CUDA runtime's functions. Work is done at once, unless its stream is capturing a graph. */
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
    Graph *capture;
};

namespace
{

int captures;
cudaError_t last_error; /* set only by cudaMalloc */

cudaError_t submit(cudaStream_t stream, const std::function<void()> &work)
{
    if (stream->capture) {
        stream->capture->work.push_back(work);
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
cudaError_t create(T **handle, const T &value)
{
    *handle = new T(value);
    stand_in.leaks++;
    return cudaSuccess;
}

/* Frees the object even if the call fails, so that any leak is the caller's. */
template <class T>
cudaError_t destroy(T *object, const char *name)
{
    delete object;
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
    properties->major = 9;
    properties->minor = 0;
    return cudaSuccess;
}

cudaError_t cudaMalloc(void **array, size_t bytes)
{
    ENTER();
    if (captures > 0)
        return cudaErrorStreamCaptureUnsupported;
    *array = allocate(bytes);
    stand_in.leaks += *array != nullptr;
    return *array ? cudaSuccess : (last_error = cudaErrorMemoryAllocation);
}

cudaError_t cudaFree(void *array)
{
    if (array && (captures > 0 || !release(array)))
        return cudaErrorInvalidValue;
    stand_in.leaks -= array != nullptr;
    return enter(__func__);
}

cudaError_t cudaMemsetAsync(void *array, int value, size_t bytes, cudaStream_t stream)
{
    ENTER();
    return submit(stream, [=] {
        if (check_access(array, bytes, Access::Write))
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
        if (upload ? check_access(to, bytes, Access::Write)
                   : check_access(from, bytes, Access::Read))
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
    return stream->capture ? cudaErrorStreamCaptureUnsupported : cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream)
{
    return destroy(stream, __func__);
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode /*mode*/)
{
    ENTER();
    captures++;
    return create(&stream->capture, Graph{});
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph)
{
    captures--;
    *graph = stream->capture;
    stream->capture = nullptr;
    return enter(__func__);
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *exec, cudaGraph_t graph,
                                          unsigned long long /*flags*/)
{
    ENTER();
    return create(exec, *graph);
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t exec, cudaStream_t stream)
{
    ENTER();
    for (const auto &work : exec->work)
        submit(stream, work);
    return cudaSuccess;
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t exec)
{
    return destroy(exec, __func__);
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph)
{
    return destroy(graph, __func__);
}
