#include "gpu/batch.cuh"

#include "gpu/primitives.cuh"
#include "gpu/submit.cuh"

#include <condition_variable>
#include <mutex>

/* A thread in gpu_wait. */
struct Waiter {
    Gpu *gpu;
    bool is_served;
    std::condition_variable woken;
};

struct GpuBatch {
    Card card = {};
    std::mutex lock; /* guards the members below, and is held while work runs */
    uint32_t size = 0;
    std::vector<Waiter *> waiters;
    Submitter submitter;
};

int gpu_count(void)
{
    int count = 0;
    return cudaGetDeviceCount(&count) == cudaSuccess ? count : 0;
}

static void open_card(Gpu *gpu)
{
    Card *card = &gpu->card;
    int count = 0;
    if (!GPU_TRY(gpu, "counting devices", cudaGetDeviceCount(&count)))
        return;
    if (card->device >= count) {
        gpu->failed = true;
        error_failed(&gpu->error, "there is no GPU %d: %d visible, numbered from 0", card->device,
                     count);
        return;
    }
    gpu_begin(gpu);
    cudaDeviceProp properties;
    size_t total_memory = 0;
    if (!GPU_TRY(gpu, "reading the device's properties",
                 cudaGetDeviceProperties(&properties, card->device)) ||
        !GPU_TRY(gpu, "measuring free memory", cudaMemGetInfo(&card->free_memory, &total_memory)))
        return;
    snprintf(card->name, sizeof card->name, "%s", properties.name);
    card->architecture = 10 * properties.major + properties.minor;
    card->multiprocessors = (uint32_t)properties.multiProcessorCount;
    (void)GPU_TRY(gpu, "creating a stream",
                  cudaStreamCreateWithFlags(&card->stream, cudaStreamNonBlocking));
}

GpuBatch *gpu_batch_open(int device, Error *error)
{
    Gpu *first = gpu_open(device, error);
    if (!first)
        return nullptr;
    GpuBatch *batch = first->batch;
    first->owns_batch = false;
    gpu_close(first);
    return batch;
}

/* Errors are ignored: nothing could be done about them, and the results are already on the host. */
void gpu_batch_close(GpuBatch *batch)
{
    (void)cudaSetDevice(batch->card.device);
    submitter_free(&batch->submitter);
    (void)cudaStreamDestroy(batch->card.stream);
    delete batch;
}

size_t gpu_batch_free_memory(const GpuBatch *batch)
{
    return batch->card.free_memory;
}

int gpu_batch_architecture(const GpuBatch *batch)
{
    return batch->card.architecture;
}

int gpu_batch_members(GpuBatch *batch)
{
    std::lock_guard<std::mutex> guard(batch->lock);
    return (int)batch->size;
}

Gpu *gpu_join(GpuBatch *batch, Error *error)
{
    Gpu *gpu = new Gpu{batch->card, batch};
    gpu->queue = new Queue;
    {
        std::lock_guard<std::mutex> guard(batch->lock);
        gpu->batch_size = ++batch->size;
    }
    gpu_reset(gpu);
    if (!gpu->failed)
        return gpu;
    *error = gpu->error;
    gpu_close(gpu);
    return nullptr;
}

void gpu_reset(Gpu *gpu)
{
    gpu->failed = false;
    gpu_discard_work(gpu);
    gpu->results_dirty = gpu->results.bytes;
    gpu_begin(gpu);
    gpu_reserve(gpu, &gpu->deaths, MAX_WATCHES * sizeof(Death));
    gpu_zero(gpu, gpu->deaths.data, gpu->deaths.bytes);
}

/* The wait checks that the kernels run on this card. */
Gpu *gpu_open(int device, Error *error)
{
    Gpu opener = {Card{device}};
    open_card(&opener);
    if (opener.failed) {
        *error = opener.error;
        return nullptr;
    }
    GpuBatch *batch = new GpuBatch;
    batch->card = opener.card;
    Gpu *gpu = gpu_join(batch, error);
    if (!gpu) {
        gpu_batch_close(batch);
        return nullptr;
    }
    gpu->owns_batch = true;
    if (gpu_finish(gpu, error))
        return gpu;
    gpu_close(gpu);
    return nullptr;
}

/* If all the others are waiting, one of them is woken to launch their work. */
static void leave(GpuBatch *batch)
{
    std::lock_guard<std::mutex> guard(batch->lock);
    if (--batch->size > 0 && batch->waiters.size() == batch->size)
        batch->waiters[0]->woken.notify_one();
}

void gpu_close(Gpu *gpu)
{
    (void)cudaSetDevice(gpu->card.device);
    for (const Buffer &array : gpu->arrays)
        (void)cudaFree(array.data);
    for (const Buffer &buffer :
         {gpu->deaths, gpu->life_log, gpu->tile_sums, gpu->constants, gpu->results})
        (void)cudaFree(buffer.data);
    leave(gpu->batch);
    if (gpu->owns_batch)
        gpu_batch_close(gpu->batch);
    delete gpu->queue;
    delete gpu;
}

void gpu_keep_card_busy(Gpu *gpu)
{
    if (gpu->owns_batch && gpu->queue->ticks >= TICKS_PER_SUBMISSION)
        submit_and_go_on(&gpu->batch->submitter, {gpu});
}

/* While any waiter has no ticks to run, only such waiters are served. They are starting, ending or
 * between two generations, and so they are in time to share the launches of the next ticks. */
static void serve_waiters(GpuBatch *batch)
{
    bool all_have_ticks = true;
    for (const Waiter *waiter : batch->waiters)
        all_have_ticks &= waiter->gpu->queue->ticks > 0;
    std::vector<Gpu *> gpus;
    std::vector<Waiter *> others;
    for (Waiter *waiter : batch->waiters) {
        waiter->is_served = all_have_ticks || waiter->gpu->queue->ticks == 0;
        if (waiter->is_served)
            gpus.push_back(waiter->gpu);
        else
            others.push_back(waiter);
    }
    submit_and_wait(&batch->submitter, gpus);
    for (Waiter *waiter : batch->waiters) {
        if (waiter->is_served)
            waiter->woken.notify_one();
    }
    batch->waiters = others;
    for (Gpu *gpu : gpus)
        gpu->batch_size = batch->size;
}

void gpu_wait(Gpu *gpu)
{
    GpuBatch *batch = gpu->batch;
    const Queue *queue = gpu->queue;
    if (queue->launches.empty() && queue->fetches.empty() &&
        !(gpu->owns_batch && batch->submitter.is_busy))
        return;
    Waiter self = {gpu, false};
    std::unique_lock<std::mutex> guard(batch->lock);
    batch->waiters.push_back(&self);
    while (!self.is_served) {
        if (batch->waiters.size() == batch->size)
            serve_waiters(batch);
        else
            self.woken.wait(guard);
    }
}

bool gpu_finish(Gpu *gpu, Error *error)
{
    gpu_wait(gpu);
    if (gpu->failed)
        *error = gpu->error;
    return !gpu->failed;
}
