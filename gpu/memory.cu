/* Device memory, and copies to and from it. */
#include "gpu/device.cuh"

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
    for (size_t i = 0; i < device->layout->field_count; i++) {
        const Field *field = &device->layout->fields[i];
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
    for (size_t i = 0; i < from->layout->field_count; i++) {
        const Field *field = &from->layout->fields[i];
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

void *gpu_results(Gpu *gpu, size_t bytes)
{
    gpu_reserve(gpu, &gpu->results, bytes);
    gpu_zero(gpu, gpu->results.data, bytes);
    return gpu->results.data;
}

void gpu_fetch(Gpu *gpu, void *host, const void *device, size_t bytes)
{
    copy(gpu, host, device, bytes, cudaMemcpyDeviceToHost);
    (void)GPU_TRY(gpu, "running a kernel", cudaStreamSynchronize(gpu->stream));
}
