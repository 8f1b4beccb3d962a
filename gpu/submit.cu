#include "gpu/submit.cuh"

#include "gpu/primitives.cuh"

/* A larger fetch gets a copy of its own. */
enum : size_t { MAX_GATHERED_BYTES = 64 << 10, GATHER_ALIGNMENT = 8 };
enum : size_t { MIN_BUFFER_BYTES = 16 << 10, MAX_GRID_HEIGHT = 65535 };

static void reserve_amply(Gpu *gpu, Buffer *buffer, size_t bytes)
{
    if (bytes > buffer->bytes)
        gpu_reserve(gpu, buffer, MAX(2 * bytes, MIN_BUFFER_BYTES));
}

/* Returns the Gpus that have not failed, with their constants on the device. */
static std::vector<Gpu *> prepare(const std::vector<Gpu *> &gpus)
{
    std::vector<Gpu *> ready;
    for (Gpu *gpu : gpus) {
        queue_upload_constants(gpu);
        if (!gpu->failed)
            ready.push_back(gpu);
    }
    return ready;
}

static size_t gathered_bytes(const Fetch &fetch)
{
    return fetch.bytes > MAX_GATHERED_BYTES ? 0 : fetch.bytes + -fetch.bytes % GATHER_ALIGNMENT;
}

/* Adds the launches that copy the small fetches into the outbox. */
static void add_gather(Submitter *submitter, Gpu *gpu, const std::vector<Fetch> &fetches)
{
    size_t bytes = 0;
    for (const Fetch &fetch : fetches)
        bytes += gathered_bytes(fetch);
    submitter->inbox.resize(bytes);
    reserve_amply(gpu, &submitter->outbox, bytes);

    Program &program = submitter->program;
    char *to = (char *)submitter->outbox.data;
    size_t count = 0;
    for (const Fetch &fetch : fetches) {
        if (gathered_bytes(fetch) == 0)
            continue;
        if (count++ % MAX_GRID_HEIGHT == 0)
            program.launches.push_back(Launch{gather_kernel, 1, 0, 0, program.tasks.size()});
        program.launches.back().worlds++;
        program.tasks.push_back(Task{fetch.device, to, Tick{}, fetch.bytes});
        to += gathered_bytes(fetch);
    }
}

/* The stream runs the copy after the kernels that still read the last submission's tasks. */
static void launch(Submitter *submitter, const std::vector<Gpu *> &gpus,
                   const std::vector<Fetch> &fetches)
{
    Gpu *gpu = gpus[0];
    Program &program = submitter->program;
    program.tasks.clear();
    program.launches.clear();
    merge_queues(&program, gpus);
    add_gather(submitter, gpu, fetches);
    size_t bytes = program.tasks.size() * sizeof(Task);
    reserve_amply(gpu, &submitter->tasks, bytes);
    gpu_copy_from_host(gpu, submitter->tasks.data, program.tasks.data(), bytes);
    graphs_launch(&submitter->graphs, gpu, (const Task *)submitter->tasks.data, program.launches);
    submitter->is_busy = true;
}

static void copy_to_host(Gpu *gpu, void *host, const void *device, size_t bytes)
{
    if (bytes > 0)
        (void)GPU_TRY(
            gpu, "copying memory",
            cudaMemcpyAsync(host, device, bytes, cudaMemcpyDeviceToHost, gpu->card.stream));
}

static void receive(Submitter *submitter, Gpu *gpu, const std::vector<Fetch> &fetches)
{
    for (const Fetch &fetch : fetches) {
        if (gathered_bytes(fetch) == 0)
            copy_to_host(gpu, fetch.host, fetch.device, fetch.bytes);
    }
    copy_to_host(gpu, submitter->inbox.data(), submitter->outbox.data, submitter->inbox.size());

    /* Even after a failure, no copy may still be writing to the host when this returns. */
    submitter->is_busy = false;
    if (!gpu_check(gpu, cudaStreamSynchronize(gpu->card.stream), "running a kernel"))
        return;
    const char *from = submitter->inbox.data();
    for (const Fetch &fetch : fetches) {
        if (gathered_bytes(fetch) > 0)
            memcpy(fetch.host, from, fetch.bytes);
        from += gathered_bytes(fetch);
    }
}

void submit_and_go_on(Submitter *submitter, const std::vector<Gpu *> &gpus)
{
    std::vector<Gpu *> ready = prepare(gpus);
    if (!ready.empty())
        launch(submitter, ready, {});
    for (Gpu *gpu : gpus)
        queue_clear_launches(gpu->queue);
}

/* The first Gpu records the failures of the calls that serve them all. */
void submit_and_wait(Submitter *submitter, const std::vector<Gpu *> &gpus)
{
    std::vector<Gpu *> ready = prepare(gpus);
    std::vector<Fetch> fetches;
    for (const Gpu *gpu : ready)
        fetches.insert(fetches.end(), gpu->queue->fetches.begin(), gpu->queue->fetches.end());
    if (!ready.empty()) {
        launch(submitter, ready, fetches);
        receive(submitter, ready[0], fetches);
    }
    for (Gpu *gpu : ready) {
        gpu->failed = ready[0]->failed;
        gpu->is_out_of_memory = ready[0]->is_out_of_memory;
        if (gpu->failed)
            gpu->error = ready[0]->error;
    }
    for (Gpu *gpu : gpus)
        gpu_discard_work(gpu);
}

void submitter_free(Submitter *submitter)
{
    graphs_free(&submitter->graphs);
    (void)cudaFree(submitter->tasks.data);
    (void)cudaFree(submitter->outbox.data);
}
