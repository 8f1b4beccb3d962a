#include "tests/cuda/planted.h"

enum { THREADS = 64, BLOCKS = 2 };

/* Each block rotates its thread indices in shared memory, and each thread adds 1 to `count`. */
static __global__ void __launch_bounds__(THREADS, 1)
    planted_kernel(Bug bug, uint32_t *out, uint32_t *count, const uint32_t *unwritten)
{
    __shared__ uint32_t ring[THREADS];
    uint32_t self = threadIdx.x;
    uint32_t next = (self + 1) % THREADS;
    if (bug != BUG_UNWRITTEN_SHARED)
        ring[self] = self;
    if (bug != BUG_NO_BARRIER_BEFORE_READING)
        __syncthreads();
    uint32_t passed = ring[next];
    if (bug != BUG_NO_BARRIER_BEFORE_REUSE)
        __syncthreads();
    ring[self] = passed;
    if (bug != BUG_BARRIER_THAT_SOME_SKIP || self > 0)
        __syncthreads();

    uint32_t block = bug == BUG_BLOCKS_SHARE_OUTPUT ? 0 : blockIdx.x;
    uint32_t *own = out + (size_t)block * THREADS + self;
    own[bug == BUG_WRITE_PAST_THE_END] = bug == BUG_UNWRITTEN_GLOBAL ? *unwritten
                                         : self                      ? ring[self]
                                                                     : 0;
    if (bug == BUG_READ_BEFORE_THE_START)
        *own = count[-1];
    if (bug == BUG_MISALIGNED_LOAD)
        *own = (uint32_t)(*(const uint64_t *)(out + 1) >> 8);
    if (bug == BUG_PLAIN_INCREMENT)
        ++*count;
    else
        atomicAdd(count, 1U);
}

static uint32_t *allocate(size_t count)
{
    void *array = nullptr;
    cudaMalloc(&array, count * sizeof(uint32_t));
    return (uint32_t *)array;
}

uint32_t run_planted(Bug bug)
{
    cudaStream_t stream = nullptr;
    cudaStreamCreateWithFlags(&stream, 0);
    uint32_t *count = allocate(1);
    uint32_t on_host = 0;
    cudaMemcpyAsync(count, &on_host, sizeof on_host, cudaMemcpyHostToDevice, stream);
    cudaLaunchConfig_t config = {
        dim3(BLOCKS), dim3(bug == BUG_OVER_THE_LAUNCH_BOUND ? 2 * THREADS : THREADS), stream};
    cudaLaunchKernelEx(&config, planted_kernel, bug, allocate((size_t)BLOCKS * THREADS),
                       bug == BUG_HOST_POINTER ? &on_host : count, allocate(1));
    cudaMemcpyAsync(&on_host, count, sizeof on_host, cudaMemcpyDeviceToHost, stream);
    uint32_t before_the_wait = on_host;
    cudaStreamSynchronize(stream);
    return bug == BUG_NO_WAIT ? before_the_wait : on_host;
}

uint32_t read_device_memory(void)
{
    return *allocate(1);
}
