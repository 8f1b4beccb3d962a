/* Replaces CUDA's header, so that g++ can compile the files of gpu/ unchanged and run them on the
 * host. It has only what they use. Tests that pass with it prove nothing about a real driver,
 * memory ordering, resource limits or speed. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define __global__
#define __host__
#define __device__
#define __forceinline__ inline
/* A kernel's bound is stored as that many no-op instructions before its entry point, where a launch
 * counts them. Only clang-tidy reads this with clang, which refuses a template parameter there. */
#ifdef __clang__
#define __launch_bounds__(...)
#else
#define __launch_bounds__(threads, blocks) \
    __attribute__((patchable_function_entry((threads) + 0, (threads) + 0)))
#endif
#define __shared__ static __attribute__((section("standin_shared")))

struct dim3 {
    unsigned x, y;
    constexpr dim3(unsigned width = 1, unsigned height = 1) noexcept : x(width), y(height)
    {
    }
};

enum cudaError_t {
    cudaSuccess = 0,
    cudaErrorInvalidValue = 1,
    cudaErrorMemoryAllocation = 2,
    cudaErrorInsufficientDriver = 35,
    cudaErrorNoDevice = 100,
    cudaErrorNoKernelImageForDevice = 209,
    cudaErrorUnsupportedPtxVersion = 222,
    cudaErrorLaunchOutOfResources = 701,
    cudaErrorLaunchFailure = 719,
    cudaErrorStreamCaptureUnsupported = 900,
    cudaErrorUnknown = 999
};

enum cudaMemcpyKind { cudaMemcpyHostToDevice = 1, cudaMemcpyDeviceToHost = 2 };
enum cudaStreamCaptureMode { cudaStreamCaptureModeThreadLocal = 1 };
enum { cudaStreamNonBlocking = 1 };

struct cudaDeviceProp {
    char name[256];
    int multiProcessorCount, major, minor;
};

namespace standin
{
struct Stream;
struct Graph;
} // namespace standin

using cudaStream_t = standin::Stream *;
using cudaGraph_t = standin::Graph *;
using cudaGraphExec_t = standin::Graph *;

struct cudaLaunchConfig_t {
    dim3 gridDim, blockDim;
    cudaStream_t stream;
};

const char *cudaGetErrorString(cudaError_t error);
cudaError_t cudaDriverGetVersion(int *version);
cudaError_t cudaGetDeviceCount(int *count);
cudaError_t cudaSetDevice(int device);
cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int device);
cudaError_t cudaMemGetInfo(size_t *free_bytes, size_t *total_bytes);
cudaError_t cudaMalloc(void **array, size_t bytes);
cudaError_t cudaFree(void *array);
cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream);
cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags);
cudaError_t cudaStreamSynchronize(cudaStream_t stream);
cudaError_t cudaStreamDestroy(cudaStream_t stream);
cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode);
cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph);
cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *exec, cudaGraph_t graph,
                                          unsigned long long flags);
cudaError_t cudaGraphLaunch(cudaGraphExec_t exec, cudaStream_t stream);
cudaError_t cudaGraphExecDestroy(cudaGraphExec_t exec);
cudaError_t cudaGraphDestroy(cudaGraph_t graph);

namespace standin
{

/* Launches a kernel. Each thread runs `call` on a copy of the `size` bytes at `closure`. */
cudaError_t launch(const cudaLaunchConfig_t *config, const void *kernel, void (*call)(const void *),
                   const void *closure, size_t size);

void check_alignment(const void *address, size_t size);
int barrier_or(int vote);
int warp_any(unsigned mask, int vote);
uint64_t warp_shuffle(unsigned mask, uint64_t value, unsigned from_lane);

/* Checks the access, sets `*address` to `combine(*address, a, b)`, and returns the old value. */
uint64_t atomic(void *address, size_t size, uint64_t (*combine)(uint64_t, uint64_t, uint64_t),
                uint64_t a, uint64_t b = 0);

} // namespace standin

template <class... Parameters, class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config, void (*kernel)(Parameters...),
                               const Arguments &...arguments)
{
    auto closure = [=] { kernel(arguments...); };
    auto call = [](const void *copy) { (*static_cast<const decltype(closure) *>(copy))(); };
    return standin::launch(config, reinterpret_cast<const void *>(kernel), call, &closure,
                           sizeof closure);
}

extern dim3 threadIdx, blockIdx, blockDim, gridDim;

inline int __popc(unsigned word)
{
    return __builtin_popcount(word);
}

inline int __ffs(int word)
{
    return __builtin_ffs(word);
}

inline int __syncthreads_or(int vote)
{
    return standin::barrier_or(vote);
}

inline void __syncthreads()
{
    standin::barrier_or(0);
}

template <class Number>
Number __shfl_sync(unsigned mask, Number value, int lane)
{
    uint64_t bits = 0;
    __builtin_memcpy(&bits, &value, sizeof value);
    bits = standin::warp_shuffle(mask, bits, unsigned(lane));
    __builtin_memcpy(&value, &bits, sizeof value);
    return value;
}

template <class Number>
Number __shfl_xor_sync(unsigned mask, Number value, int lane_mask)
{
    return __shfl_sync(mask, value, int(threadIdx.x % 32) ^ lane_mask);
}

struct alignas(16) uint4 {
    unsigned x, y, z, w;
};

inline uint4 __ldg(const uint4 *address)
{
    standin::check_alignment(address, sizeof *address);
    return *address;
}

inline int __any_sync(unsigned mask, int vote)
{
    return standin::warp_any(mask, vote);
}

inline unsigned __float_as_uint(float value)
{
    unsigned bits = 0;
    __builtin_memcpy(&bits, &value, sizeof bits);
    return bits;
}

template <class Number>
Number __shfl_up_sync(unsigned mask, Number value, unsigned delta)
{
    unsigned lane = threadIdx.x % 32;
    return __shfl_sync(mask, value, int(lane < delta ? lane : lane - delta));
}

/* Only unsigned integers have atomics here, since a float sum would depend on thread order. */
template <class Unsigned>
Unsigned atomicAdd(Unsigned *address, Unsigned amount)
{
    static_assert(Unsigned(-1) > 0);
    auto add = [](uint64_t old, uint64_t a, uint64_t) { return old + a; };
    return Unsigned(standin::atomic(address, sizeof *address, add, amount));
}

template <class Unsigned>
Unsigned atomicMax(Unsigned *address, Unsigned value)
{
    static_assert(Unsigned(-1) > 0);
    auto max = [](uint64_t old, uint64_t a, uint64_t) { return old > a ? old : a; };
    return Unsigned(standin::atomic(address, sizeof *address, max, value));
}

template <class Unsigned>
Unsigned atomicCAS(Unsigned *address, Unsigned expected, Unsigned value)
{
    auto swap = [](uint64_t old, uint64_t a, uint64_t b) { return old == a ? b : old; };
    return Unsigned(standin::atomic(address, sizeof *address, swap, expected, value));
}
