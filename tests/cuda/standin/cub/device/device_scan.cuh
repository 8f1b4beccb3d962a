/* Replaces CUB's scan, which g++ cannot compile, with a loop in one device thread. */
#pragma once

#include <cuda_runtime.h>

namespace cub
{

struct DeviceScan {
    static void scan(const uint32_t *in, uint32_t *out, int count)
    {
        uint32_t sum = 0;
        for (int i = 0; i < count; i++) {
            uint32_t value = in[i];
            out[i] = sum;
            sum += value;
        }
    }

    /* As in CUB, a call with no workspace only sets `bytes` to the size needed, and any call
     * returns an earlier error that has not been cleared. */
    static cudaError_t ExclusiveSum(void *workspace, size_t &bytes, const uint32_t *in,
                                    uint32_t *out, int count, cudaStream_t stream)
    {
        if (cudaError_t earlier = cudaGetLastError())
            return earlier;
        size_t needed = 1 + size_t(count) / 64;
        if (!workspace) {
            bytes = needed;
            return cudaSuccess;
        }
        cudaLaunchConfig_t config = {dim3(1), dim3(1), stream};
        return bytes < needed ? cudaErrorInvalidValue
                              : cudaLaunchKernelEx(&config, scan, in, out, count);
    }
};

} // namespace cub
