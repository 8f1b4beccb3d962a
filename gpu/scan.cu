/* Prefix sums: the only use of CUB. */
#include "gpu/device.cuh"

#include <cub/device/device_scan.cuh>

void gpu_scan_reserve(Gpu *gpu, size_t count)
{
    size_t bytes = 0;
    uint32_t *none = nullptr;
    if (GPU_TRY(gpu, "sizing a scan",
                cub::DeviceScan::ExclusiveSum(nullptr, bytes, none, none, (int)count, gpu->stream)))
        gpu_reserve(gpu, &gpu->scan, bytes);
}

void gpu_scan(Gpu *gpu, uint32_t *values, uint32_t count)
{
    size_t bytes = gpu->scan.bytes;
    (void)GPU_TRY(gpu, "scanning",
                  cub::DeviceScan::ExclusiveSum(gpu->scan.data, bytes, values, values, (int)count,
                                                gpu->stream));
}
