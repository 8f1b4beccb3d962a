#include "gpu/queue.cuh"

#include <string_view>

/* Live edits add constants without end, so they are dropped between two launches at this size. */
enum : size_t { MAX_KEPT_CONSTANTS = 1 << 20, CONSTANT_ALIGNMENT = 16, MIN_CONSTANTS = 8 << 10 };

static size_t add_constants(Queue *queue, std::string_view bytes)
{
    std::string &constants = queue->constants;
    if (queue->launches.empty() && constants.size() > MAX_KEPT_CONSTANTS) {
        constants.clear();
        queue->offset_of_hash.clear();
        queue->uploaded = 0;
    }
    auto [known, is_new] = queue->offset_of_hash.try_emplace(std::hash<std::string_view>()(bytes));
    if (is_new || constants.compare(known->second, bytes.size(), bytes) != 0) {
        known->second = constants.size();
        constants.append(bytes);
        constants.append(-constants.size() % CONSTANT_ALIGNMENT, '\0');
    }
    return known->second;
}

void queue_upload_constants(Gpu *gpu)
{
    Queue *queue = gpu->queue;
    size_t size = queue->constants.size();
    if (size > gpu->constants.bytes) {
        gpu_reserve(gpu, &gpu->constants, MAX(2 * size, MIN_CONSTANTS));
        queue->uploaded = 0;
    }
    gpu_copy_from_host(gpu, (char *)gpu->constants.data + queue->uploaded,
                       queue->constants.data() + queue->uploaded, size - queue->uploaded);
    queue->uploaded = gpu->failed ? 0 : size;
}

static void open_segment(Queue *queue, uint32_t repeats, bool is_tick)
{
    queue->segments.push_back(Segment{queue->launches.size(), 0, repeats, is_tick});
    queue->is_segment_open = true;
}

/* A launch of no blocks is kept, so that worlds of all sizes queue the same list of kernels. */
void gpu_enqueue(Gpu *gpu, Kernel kernel, uint32_t blocks, Task task, size_t in_bytes)
{
    Queue *queue = gpu->queue;
    if (!queue->is_segment_open)
        open_segment(queue, 1, false);
    size_t offset = in_bytes ? add_constants(queue, {(const char *)task.in, in_bytes}) : 0;
    queue->launches.push_back(QueuedLaunch{kernel, blocks, task, in_bytes > 0, offset});
    queue->segments.back().count++;
}

void gpu_begin_ticks(Gpu *gpu, uint32_t repeats)
{
    open_segment(gpu->queue, repeats, true);
    gpu->queue->ticks += repeats;
}

void gpu_end_ticks(Gpu *gpu)
{
    gpu->queue->is_segment_open = false;
}

void gpu_fetch(Gpu *gpu, void *host, const void *device, size_t bytes)
{
    std::vector<Fetch> &fetches = gpu->queue->fetches;
    Fetch *last = fetches.empty() ? nullptr : &fetches.back();
    if (last && (char *)last->host + last->bytes == host &&
        (const char *)last->device + last->bytes == device)
        last->bytes += bytes;
    else if (bytes > 0)
        fetches.push_back(Fetch{host, device, bytes});
}

void queue_clear_launches(Queue *queue)
{
    queue->launches.clear();
    queue->segments.clear();
    queue->is_segment_open = false;
    queue->ticks = 0;
}

void gpu_discard_work(Gpu *gpu)
{
    queue_clear_launches(gpu->queue);
    gpu->queue->fetches.clear();
    gpu->results_used = 0;
}
