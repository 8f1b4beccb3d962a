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
        gpu->is_out_of_memory = result == cudaErrorMemoryAllocation;
        if (const char *advice = remedy(result))
            error_failed(&gpu->error, "%s", advice);
        else
            error_failed(&gpu->error, "CUDA failed while %s: %s (try --backend cpu)", doing,
                         cudaGetErrorString(result));
    }
    return !gpu->failed;
}

/* cudaFree waits for the kernels that have been launched. */
void gpu_reserve(Gpu *gpu, Buffer *buffer, size_t bytes)
{
    if (bytes <= buffer->bytes || gpu->failed)
        return;
    if (buffer->data)
        gpu_check(gpu, cudaFree(buffer->data), "freeing memory");
    *buffer = Buffer{};
    if (GPU_TRY(gpu, "allocating memory", cudaMalloc(&buffer->data, bytes)))
        buffer->bytes = bytes;
}

void gpu_copy_from_host(Gpu *gpu, void *device, const void *host, size_t bytes)
{
    if (bytes > 0)
        (void)GPU_TRY(
            gpu, "copying memory",
            cudaMemcpyAsync(device, host, bytes, cudaMemcpyHostToDevice, gpu->card.stream));
}

void gpu_begin(Gpu *gpu)
{
    (void)GPU_TRY(gpu, "choosing the device", cudaSetDevice(gpu->card.device));
}

const char *gpu_name(const Gpu *gpu)
{
    return gpu->card.name;
}

int gpu_architecture(const Gpu *gpu)
{
    return gpu->card.architecture;
}

bool gpu_ran_out_of_memory(const Gpu *gpu)
{
    return gpu->failed && gpu->is_out_of_memory;
}

Death *gpu_deaths(const Gpu *gpu)
{
    return (Death *)gpu->deaths.data;
}
