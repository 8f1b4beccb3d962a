/* The CUDA runtime's functions. Each stream queues its work, and runs it only when the host waits,
 * so a missing wait gives a wrong result. One host thread at a time is inside these functions. */
#include "internal.h"

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <functional>
#include <mutex>
#include <set>
#include <string>
#include <utility>
#include <vector>

StandIn stand_in = {1, STANDIN_CUDA_VERSION, 1, 2, size_t(1) << 30};

namespace standin
{

struct Graph {
    std::vector<std::function<void()>> work;
};

struct Stream {
    Graph *capture;
    Graph queued;
};

namespace
{

/* A kernel's launch bound is stored in no-ops; see __launch_bounds__. */
#ifdef __aarch64__
const uint32_t NO_OP = 0xd503201f;
#else
const uint8_t NO_OP = 0x90;
#endif

std::mutex lock;
std::set<Stream *> streams;
thread_local int captures;

cudaError_t submit(cudaStream_t stream, const std::function<void()> &work)
{
    (stream->capture ? stream->capture : &stream->queued)->work.push_back(work);
    return cudaSuccess;
}

void drain(Stream *stream)
{
    unlock_memory();
    for (const auto &work : std::exchange(stream->queued.work, {})) {
        if (!*stand_in.fault)
            work();
    }
    lock_memory();
}

/* A few no-ops may only be padding, and then the kernel has no bound. */
unsigned launch_bound(const void *kernel)
{
    auto *instruction = static_cast<decltype(&NO_OP)>(kernel);
    unsigned count = 0;
    while (*--instruction == NO_OP)
        count++;
    return count < 32 ? 1024 : count / 32 * 32;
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

#define LOCK() const std::lock_guard<std::mutex> guard(standin::lock)
#define ENTER()                                       \
    LOCK();                                           \
    if (cudaError_t error = standin::enter(__func__)) \
    return error

cudaError_t launch(const cudaLaunchConfig_t *config, const void *kernel, void (*call)(const void *),
                   const void *closure, size_t size)
{
    ENTER();
    dim3 grid = config->gridDim;
    unsigned threads = config->blockDim.x;
    if (stand_in.launch_error)
        return cudaError_t(stand_in.launch_error);
    if (grid.x == 0 || grid.y == 0 || grid.y > 65535 || threads == 0 || size > 4096)
        return cudaErrorInvalidValue;
    if (threads > launch_bound(kernel))
        return cudaErrorLaunchOutOfResources;
    std::vector<char> copy(size);
    memcpy(copy.data(), closure, size);
    return submit(config->stream, [=] {
        stand_in.launches++;
        run_kernel(grid, threads, call, copy.data(), size);
    });
}

} // namespace standin

using namespace standin;

const char *cudaGetErrorString(cudaError_t error)
{
    return error == cudaErrorLaunchFailure ? stand_in.fault : "an error from the stand-in";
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
    properties->multiProcessorCount = stand_in.multiprocessors;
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
    return *array ? cudaSuccess : cudaErrorMemoryAllocation;
}

cudaError_t cudaMemGetInfo(size_t *free_bytes, size_t *total_bytes)
{
    ENTER();
    *free_bytes = *total_bytes = standin::free_bytes();
    return cudaSuccess;
}

/* As on a real device, this waits for every stream. */
cudaError_t cudaFree(void *array)
{
    LOCK();
    for (Stream *stream : streams) {
        if (array && !stream->queued.work.empty()) {
            stand_in.waits++;
            drain(stream);
        }
    }
    if (array && (captures > 0 || !release(array)))
        return cudaErrorInvalidValue;
    stand_in.leaks -= array != nullptr;
    return enter(__func__);
}

/* As on a real device, a copy from pageable memory reads it before the call returns. */
cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream)
{
    ENTER();
    bool upload = kind == cudaMemcpyHostToDevice;
    if (is_device(to) != upload || is_device(from) == upload)
        return cudaErrorInvalidValue;
    (upload ? stand_in.bytes_to_device : stand_in.bytes_to_host) += bytes;
    std::string staged(upload ? static_cast<const char *>(from) : "", upload ? bytes : 0);
    return submit(stream, [=] {
        if (upload ? check_access(to, bytes, Access::Write)
                   : check_access(from, bytes, Access::Read))
            memcpy(to, upload ? staged.data() : from, bytes);
    });
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned /*flags*/)
{
    ENTER();
    create(stream, Stream{});
    streams.insert(*stream);
    return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream)
{
    LOCK();
    if (stream->capture)
        return cudaErrorStreamCaptureUnsupported;
    stand_in.waits++;
    drain(stream);
    return enter(__func__);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream)
{
    LOCK();
    streams.erase(stream);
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
    LOCK();
    captures--;
    *graph = stream->capture;
    stream->capture = nullptr;
    return enter(__func__);
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *exec, cudaGraph_t graph,
                                          unsigned long long /*flags*/)
{
    ENTER();
    stand_in.graphs++;
    return create(exec, *graph);
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t exec, cudaStream_t stream)
{
    ENTER();
    stand_in.graph_launches++;
    for (const auto &work : exec->work)
        submit(stream, work);
    return cudaSuccess;
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t exec)
{
    LOCK();
    return destroy(exec, __func__);
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph)
{
    LOCK();
    return destroy(graph, __func__);
}
