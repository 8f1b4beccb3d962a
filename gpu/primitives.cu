#include "gpu/primitives.cuh"

#include "gpu/block_scan.cuh"

/* A longer scan is done in tiles, with three launches. */
enum : uint32_t { MAX_BLOCK_SCAN = 8192, TILE = 8 * BLOCK };

/* With no `from`, this writes zeros. */
RULE void copy_bytes(char *to, const char *from, size_t bytes)
{
    bool is_aligned = ((uintptr_t)to | (uintptr_t)from) % sizeof(uint64_t) == 0;
    size_t words = is_aligned ? bytes / sizeof(uint64_t) : 0;
    for (size_t i = thread_index(); i < words; i += thread_count())
        ((uint64_t *)to)[i] = from ? ((const uint64_t *)from)[i] : 0;
    for (size_t i = words * sizeof(uint64_t) + thread_index(); i < bytes; i += thread_count())
        to[i] = from ? from[i] : '\0';
}

RULE void copy_body(const char *from, Task task)
{
    copy_bytes((char *)task.out, from, task.count);
}

RULE void gather_body(const char *from, Task task)
{
    copy_bytes((char *)task.out, from, task.count);
    if (threadIdx.x < -task.count % sizeof(uint64_t))
        ((char *)task.out)[task.count + threadIdx.x] = 0;
}

const Kernel gather_kernel = kernel_of<gather_body, char>();

void gpu_copy(Gpu *gpu, void *to, const void *from, size_t bytes)
{
    const size_t bytes_per_thread = 64;
    uint32_t blocks = blocks_for((bytes + bytes_per_thread - 1) / bytes_per_thread);
    gpu_enqueue(gpu, kernel_of<copy_body, char>(), blocks, Task{from, to, Tick{}, bytes}, 0);
}

void gpu_zero(Gpu *gpu, void *array, size_t bytes)
{
    gpu_copy(gpu, array, nullptr, bytes);
}

RULE void scan_body(const char *unused UNUSED, Task task)
{
    block_scan((uint32_t *)task.out, (uint32_t)task.count, 0);
}

/* The length of this block's tile, which is 0 past the end of a smaller world's array. */
RULE uint32_t tile_length(size_t count)
{
    size_t first = (size_t)blockIdx.x * TILE;
    return first < count ? (uint32_t)MIN(count - first, (size_t)TILE) : 0;
}

RULE void sum_tile_body(const uint32_t *values, Task task)
{
    uint32_t length = tile_length(task.count);
    uint32_t sum = 0;
    for (uint32_t i = threadIdx.x; i < length; i += BLOCK)
        sum += values[(size_t)blockIdx.x * TILE + i];
    sum += block_prefix(sum);
    if (length > 0 && threadIdx.x == BLOCK - 1)
        ((uint32_t *)task.out)[blockIdx.x] = sum;
}

RULE void scan_tile_body(const uint32_t *tile_starts, Task task)
{
    uint32_t length = tile_length(task.count);
    if (length > 0)
        block_scan((uint32_t *)task.out + (size_t)blockIdx.x * TILE, length,
                   tile_starts[blockIdx.x]);
}

static uint32_t tiles_for(size_t count)
{
    return (uint32_t)((count + TILE - 1) / TILE);
}

void gpu_scan_reserve(Gpu *gpu, size_t count)
{
    gpu_reserve(gpu, &gpu->tile_sums, tiles_for(count) * sizeof(uint32_t));
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the kernels write to `values` */
void gpu_scan(Gpu *gpu, uint32_t *values, uint32_t count)
{
    const Kernel scan = kernel_of<scan_body, char>();
    if (count <= MAX_BLOCK_SCAN) {
        gpu_enqueue(gpu, scan, 1, Task{nullptr, values, Tick{}, count}, 0);
        return;
    }
    void *sums = gpu->tile_sums.data;
    uint32_t tiles = tiles_for(count);
    gpu_enqueue(gpu, kernel_of<sum_tile_body, uint32_t>(), tiles, Task{values, sums, Tick{}, count},
                0);
    gpu_enqueue(gpu, scan, 1, Task{nullptr, sums, Tick{}, tiles}, 0);
    gpu_enqueue(gpu, kernel_of<scan_tile_body, uint32_t>(), tiles,
                Task{sums, values, Tick{}, count}, 0);
}

/* The id travels as the task's count. */
RULE void find_body(const IdColumn *ids, Task task)
{
    if (thread_index() < ids->rows && id_column_at(ids, thread_index()) == task.count)
        shared_max64((uint64_t *)task.out, ~thread_index());
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the kernel writes to `found` */
void gpu_find(Gpu *gpu, const IdColumn *ids, uint64_t id, uint64_t *found)
{
    gpu_launch<find_body>(gpu, blocks_for(ids->rows), ids, Tick{}, id, found);
}
