/* A state's arrays on the device: allocation, growth, and copies to and from the host. */
#include "gpu/batch.cuh"
#include "gpu/primitives.cuh"

static size_t longest_table(const State *state)
{
    size_t longest = 0;
    for (size_t rows : state->rows)
        longest = MAX(longest, rows);
    return longest;
}

void gpu_allocate(Gpu *gpu, State *device)
{
    for (size_t i = 0; i < device->layout->fields.count; i++) {
        const Field *field = &device->layout->fields.row[i];
        size_t bytes = state_array_bytes(device, field);
        gpu_reserve(gpu, &gpu->arrays[i], bytes);
        state_set_array(device, field, gpu->arrays[i].data);
        gpu_zero(gpu, gpu->arrays[i].data, bytes);
    }
    gpu_scan_reserve(gpu, longest_table(device));
}

/* An outgrown array is freed only after the wait, since a queued copy reads it. */
void gpu_grow(Gpu *gpu, State *device, const size_t *rows)
{
    gpu_wait(gpu);
    const State before = *device;
    memcpy(device->rows, rows, sizeof device->rows);
    void *outgrown[MAX_FIELDS] = {};
    for (size_t i = 0; i < device->layout->fields.count; i++) {
        const Field *field = &device->layout->fields.row[i];
        Buffer *array = &gpu->arrays[i];
        size_t bytes = state_array_bytes(device, field);
        size_t kept = field->role == FIELD_SCRATCH ? 0 : state_array_bytes(&before, field);
        if (bytes > array->bytes && kept > 0) {
            outgrown[i] = array->data;
            *array = Buffer{};
        }
        gpu_reserve(gpu, array, bytes);
        state_set_array(device, field, array->data);
        gpu_copy(gpu, array->data, outgrown[i], outgrown[i] ? kept : 0);
        gpu_zero(gpu, (char *)array->data + kept, bytes - kept);
    }
    gpu_scan_reserve(gpu, longest_table(device));
    gpu_wait(gpu);
    for (void *array : outgrown) {
        if (array)
            gpu_check(gpu, cudaFree(array), "freeing memory");
    }
}

void gpu_upload(Gpu *gpu, const State *device, const State *host)
{
    gpu_wait(gpu);
    EACH_ROW (field, host->layout->fields) {
        if (field->role != FIELD_SCRATCH)
            gpu_copy_from_host(gpu, state_array(device, field), state_array(host, field),
                               state_array_bytes(host, field));
    }
}

void gpu_download(Gpu *gpu, const State *host, const State *device)
{
    EACH_ROW (field, host->layout->fields) {
        if (field->role != FIELD_SCRATCH)
            gpu_fetch(gpu, state_array(host, field), state_array(device, field),
                      state_array_bytes(host, field));
    }
}

LifeLog gpu_life_log(Gpu *gpu, size_t capacity)
{
    gpu_wait(gpu);
    gpu_reserve(gpu, &gpu->life_log, sizeof(uint64_t) + capacity * sizeof(LifeEvent));
    uint64_t *count = (uint64_t *)gpu->life_log.data;
    gpu_zero(gpu, count, sizeof *count);
    return LifeLog{(LifeEvent *)(count + 1), count, capacity};
}

size_t gpu_drain_life_log(Gpu *gpu, const LifeLog *log, LifeEvent *events, size_t room)
{
    uint64_t count = 0;
    gpu_fetch(gpu, &count, log->count, sizeof count);
    gpu_wait(gpu);
    if (count > 0) {
        gpu_zero(gpu, log->count, sizeof count);
        gpu_fetch(gpu, events, log->event, MIN(count, room) * sizeof *events);
        gpu_wait(gpu);
    }
    return count;
}
