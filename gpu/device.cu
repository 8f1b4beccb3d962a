/* Error handling, device memory, and copies to and from it. */
#include "gpu/device.cuh"

static const char *remedy(cudaError_t result)
{
    int driver = 0;
    switch (result) {
    case cudaErrorInsufficientDriver:
        if (cudaDriverGetVersion(&driver) != cudaSuccess || driver == 0)
            return "no NVIDIA driver is installed (install one, or use --backend cpu)";
        return "the NVIDIA driver is older than this build's CUDA (update it, or build with an "
               "older nvcc)";
    case cudaErrorNoDevice:
        return "no GPU is visible (check nvidia-smi and CUDA_VISIBLE_DEVICES)";
    case cudaErrorNoKernelImageForDevice:
    case cudaErrorUnsupportedPtxVersion:
        return "this build has no kernels that this GPU can run (build with an nvcc that supports "
               "the card)";
    case cudaErrorMemoryAllocation:
        return "the GPU has too little free memory (try a smaller world, another --device, or "
               "--backend cpu)";
    default:
        return nullptr;
    }
}

bool gpu_check(Gpu *gpu, cudaError_t result, const char *doing)
{
    if (result != cudaSuccess && !gpu->failed) {
        gpu->failed = true;
        if (const char *advice = remedy(result))
            error_failed(&gpu->error, "%s", advice);
        else
            error_failed(&gpu->error, "CUDA failed while %s: %s (try --backend cpu)", doing,
                         cudaGetErrorString(result));
    }
    return !gpu->failed;
}

void gpu_reserve(Gpu *gpu, Buffer *buffer, size_t bytes)
{
    if (bytes <= buffer->bytes || !GPU_TRY(gpu, "freeing memory", cudaFree(buffer->data)))
        return;
    *buffer = Buffer{};
    if (GPU_TRY(gpu, "allocating memory", cudaMalloc(&buffer->data, bytes)))
        buffer->bytes = bytes;
}

void gpu_zero(Gpu *gpu, void *array, size_t bytes)
{
    if (bytes > 0)
        (void)GPU_TRY(gpu, "clearing memory", cudaMemsetAsync(array, 0, bytes, gpu->stream));
}

static void copy(Gpu *gpu, void *to, const void *from, size_t bytes, cudaMemcpyKind direction)
{
    if (bytes > 0)
        (void)GPU_TRY(gpu, "copying memory",
                      cudaMemcpyAsync(to, from, bytes, direction, gpu->stream));
}

void gpu_allocate(Gpu *gpu, State *device)
{
    size_t longest = 0;
    for (size_t i = 0; i < device->layout->fields.count; i++) {
        const Field *field = &device->layout->fields.row[i];
        size_t bytes = state_array_bytes(device, field);
        gpu_reserve(gpu, &gpu->arrays[i], bytes);
        state_set_array(device, field, gpu->arrays[i].data);
        gpu_zero(gpu, gpu->arrays[i].data, bytes);
        longest = MAX(longest, device->rows[field->table]);
    }
    gpu_scan_reserve(gpu, longest);
}

static void copy_state(Gpu *gpu, const State *to, const State *from, cudaMemcpyKind direction)
{
    EACH_ROW (field, from->layout->fields) {
        if (field->role != FIELD_SCRATCH)
            copy(gpu, state_array(to, field), state_array(from, field),
                 state_array_bytes(from, field), direction);
    }
}

void gpu_upload(Gpu *gpu, const State *device, const State *host)
{
    copy_state(gpu, device, host, cudaMemcpyHostToDevice);
}

void gpu_download(Gpu *gpu, const State *host, const State *device)
{
    copy_state(gpu, host, device, cudaMemcpyDeviceToHost);
}

void gpu_fetch(Gpu *gpu, void *host, const void *device, size_t bytes)
{
    copy(gpu, host, device, bytes, cudaMemcpyDeviceToHost);
    (void)GPU_TRY(gpu, "running a kernel", cudaStreamSynchronize(gpu->stream));
}
