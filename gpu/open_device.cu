/* Opens and closes a GPU. */
#include "gpu/engine.cuh"

#include <stdlib.h>

int gpu_count(void)
{
    int count = 0;
    return cudaGetDeviceCount(&count) == cudaSuccess ? count : 0;
}

static void choose_device(Gpu *gpu)
{
    int count = 0;
    if (!GPU_TRY(gpu, "counting devices", cudaGetDeviceCount(&count)))
        return;
    if (gpu->device >= count) {
        gpu->failed = true;
        error_failed(&gpu->error, "there is no GPU %d: %d visible, numbered from 0", gpu->device,
                     count);
        return;
    }
    gpu_begin(gpu);
    cudaDeviceProp properties;
    if (!GPU_TRY(gpu, "reading the device's properties",
                 cudaGetDeviceProperties(&properties, gpu->device)))
        return;
    snprintf(gpu->name, sizeof gpu->name, "%s", properties.name);
    gpu->architecture = 10 * properties.major + properties.minor;
    gpu->multiprocessors = (uint32_t)properties.multiProcessorCount;
}

Gpu *gpu_open(int device, Error *error)
{
    Gpu *gpu = (Gpu *)calloc(1, sizeof *gpu);
    if (!gpu) {
        error_no_memory(error);
        return nullptr;
    }
    gpu->device = device;
    (void)cudaGetLastError(); /* or CUB would report an earlier run's failure as its own */
    choose_device(gpu);
    (void)GPU_TRY(gpu, "creating a stream",
                  cudaStreamCreateWithFlags(&gpu->stream, cudaStreamNonBlocking));
    gpu_reserve(gpu, &gpu->clock, sizeof(uint64_t));
    gpu_reserve(gpu, &gpu->deaths, MAX_WATCHES * sizeof(Death));
    gpu_zero(gpu, gpu->deaths.data, gpu->deaths.bytes);
    gpu_set_clock(gpu, 0); /* also checks that the kernels run on this card */
    if (gpu_finish(gpu, error))
        return gpu;
    gpu_close(gpu);
    return nullptr;
}

/* Errors are ignored: nothing could be done about them, and the results are already on the host. */
void gpu_close(Gpu *gpu)
{
    if (gpu->stream) {
        (void)cudaSetDevice(gpu->device);
        for (Buffer &array : gpu->arrays)
            (void)cudaFree(array.data);
        (void)cudaFree(gpu->clock.data);
        (void)cudaFree(gpu->deaths.data);
        (void)cudaFree(gpu->results.data);
        (void)cudaFree(gpu->scan.data);
        (void)cudaStreamDestroy(gpu->stream);
    }
    free(gpu);
}

const char *gpu_name(const Gpu *gpu)
{
    return gpu->name;
}

int gpu_architecture(const Gpu *gpu)
{
    return gpu->architecture;
}

Death *gpu_deaths(const Gpu *gpu)
{
    return (Death *)gpu->deaths.data;
}

void gpu_begin(Gpu *gpu)
{
    (void)GPU_TRY(gpu, "choosing the device", cudaSetDevice(gpu->device));
}

bool gpu_finish(Gpu *gpu, Error *error)
{
    if (GPU_TRY(gpu, "running a kernel", cudaStreamSynchronize(gpu->stream)))
        return true;
    *error = gpu->error;
    return false;
}
