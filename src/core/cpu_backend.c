#include "core/cpu_backend.h"

#include <omp.h>
#include <stdalign.h>

/* The least work that is split among threads, and the work that justifies each further thread. */
#define NANOSECONDS_TO_SPLIT 8e3
#define NANOSECONDS_PER_THREAD 15e3

/* Items cost more where agents are dense, so threads take chunks of about this much work. */
#define NANOSECONDS_PER_CHUNK 4e3

/* Every phase waits for all its threads, so one that has lost its core to another program stalls
 * the rest. The calling thread therefore counts the seconds that the others have saved it as
 * credit. When the credit falls below -MAX_DEBT it runs serially, with exponential backoff. */
#define MAX_CREDIT 0.02
#define MAX_DEBT 0.002
#define MIN_BACKOFF 0.004
#define MAX_BACKOFF 0.5

static _Thread_local struct {
    int threads; /* only grows, since OpenMP ends the threads that a parallel region omits */
    int cores;
    double credit, backoff, serial_until;
} scheduler;

int cpu_threads_for(const Cpu *cpu, double nanoseconds)
{
    if (cpu->always_split || cpu->threads == 1)
        return cpu->threads;
    if (nanoseconds < NANOSECONDS_TO_SPLIT || machine_seconds() < scheduler.serial_until)
        return 1;
    scheduler.cores = scheduler.cores ? scheduler.cores : omp_get_num_procs();
    int limit = MIN(cpu->threads, scheduler.cores);
    scheduler.threads =
        (int)MAX(scheduler.threads, MIN(nanoseconds / NANOSECONDS_PER_THREAD + 1.5, limit));
    return MIN(scheduler.threads, limit);
}

static void update_credit(double saved, double now)
{
    scheduler.credit = MIN(scheduler.credit + saved, MAX_CREDIT);
    if (scheduler.credit == MAX_CREDIT)
        scheduler.backoff = 0;
    if (scheduler.credit >= -MAX_DEBT)
        return;
    scheduler.backoff = CLAMP(2 * scheduler.backoff, MIN_BACKOFF, MAX_BACKOFF);
    scheduler.serial_until = now + scheduler.backoff;
    scheduler.credit = 0;
}

/* Work stealing. The items are split into contiguous blocks, and each block into chunks. A thread
 * starts with the same block in every phase, so its items are in its own cache, and then takes
 * chunks from the other blocks. */
enum { MAX_BLOCKS = 256, MAX_CHUNKS = 64 };

typedef struct {
    uint64_t items, blocks;
    uint64_t chunks; /* in each block */
    struct {
        alignas(64) uint32_t taken;
    } block[MAX_BLOCKS];
} WorkQueue;

static void queue_init(WorkQueue *queue, uint32_t items, int threads, double work)
{
    queue->items = items;
    queue->blocks = (uint64_t)MIN(threads, MAX_BLOCKS);
    queue->chunks = (uint64_t)CLAMP(work / threads / NANOSECONDS_PER_CHUNK, 1, MAX_CHUNKS);
    for (uint64_t i = 0; i < queue->blocks; i++)
        queue->block[i].taken = 0;
}

/* A block's chunks get smaller and smaller, so that the threads finish together. */
static uint32_t first_item(const WorkQueue *queue, uint64_t block, uint64_t chunk)
{
    uint64_t whole = queue->chunks * queue->chunks;
    uint64_t left = (queue->chunks - chunk) * (queue->chunks - chunk);
    return (uint32_t)(queue->items * ((block + 1) * whole - left) / (queue->blocks * whole));
}

/* Returns how many items this thread ran. */
static uint32_t run_block(WorkQueue *queue, uint64_t block, LoopFunction *function,
                          const PhaseArgs *args)
{
    uint32_t *taken = &queue->block[block].taken;
    uint32_t ran = 0;
    while (__atomic_load_n(taken, __ATOMIC_RELAXED) < queue->chunks) {
        uint64_t chunk = shared_increment(taken);
        if (chunk >= queue->chunks)
            break;
        uint32_t first = first_item(queue, block, chunk), end = first_item(queue, block, chunk + 1);
        function(args, first, end);
        ran += end - first;
    }
    return ran;
}

void cpu_run(const Cpu *cpu, const CpuLoop *loop, PhaseArgs args, uint32_t count)
{
    cpu_sum(cpu, loop, args, count, args.out, 0);
}

void cpu_sum(const Cpu *cpu, const CpuLoop *loop, PhaseArgs args, uint32_t count, void *total,
             size_t size)
{
    args.out = total;
    SimdLevel vectors = cpu->vectors;
    while (!loop->function[vectors])
        vectors--;
    LoopFunction *function = loop->function[vectors];
    double work = loop->cost * count;
    int threads = cpu_threads_for(cpu, work);
    if (threads == 1) {
        function(&args, 0, count);
        return;
    }

    WorkQueue queue;
    queue_init(&queue, count, threads, work);
    uint32_t own_items = 0;
    double own_seconds = 0;
    double began = machine_seconds();
#pragma omp parallel num_threads(threads) firstprivate(args)
    {
        int64_t sums[MAX_SUMS];
        memset(sums, 0, size);
        args.out = size ? sums : total;
        double joined = machine_seconds();
        uint32_t ran = 0;
        for (uint64_t i = 0; i < queue.blocks; i++)
            ran += run_block(&queue, (i + (uint64_t)omp_get_thread_num()) % queue.blocks, function,
                             &args);
        for (size_t i = 0; i < size / sizeof *sums; i++) {
            if (sums[i] != 0)
                shared_add((int64_t *)total + i, sums[i]);
        }
#pragma omp master
        {
            own_items = ran;
            own_seconds = machine_seconds() - joined;
        }
    }
    double now = machine_seconds();
    double serial_seconds = own_items ? own_seconds * count / own_items : 1e-9 * work;
    update_credit(serial_seconds - (now - began), now);
}

void cpu_release_threads(void)
{
    omp_pause_resource_all(omp_pause_soft);
}

void cpu_add_sums(int64_t *total, const void *sums, size_t size)
{
    for (size_t i = 0; i < size / sizeof *total; i++) {
        int64_t sum = 0;
        memcpy(&sum, (const char *)sums + i * sizeof sum, sizeof sum);
        total[i] += sum;
    }
}

static void run(const Engine *engine, const void *state, uint32_t events, Tick first,
                uint64_t ticks)
{
    PhaseArgs args = {state, first, .events = events, .backend = engine->backend};
    for (; ticks > 0; ticks--, args.tick.number++)
        phase_list_run(engine->phases, &args);
}

static void observe(const Engine *engine, const void *state, uint32_t event, const View *view,
                    void *out, size_t bytes UNUSED)
{
    phase_list_run(engine->phases, &(PhaseArgs){state, {0}, view, out, event, engine->backend});
}

static void fetch(const Engine *engine UNUSED, void *host, const void *array, size_t bytes)
{
    memcpy(host, array, bytes);
}

/* The CPU has done its work by the time that each call returns. */
static void wait(const Engine *engine UNUSED)
{
}

static size_t find(const Engine *engine UNUSED, const IdColumn *ids, uint64_t id)
{
    size_t row = 0;
    while (row < ids->rows && id_column_at(ids, row) != id)
        row++;
    return row;
}

Engine cpu_engine(Cpu *cpu, const PhaseList *phases)
{
    return (Engine){cpu, phases, false, run, observe, fetch, wait, find};
}
