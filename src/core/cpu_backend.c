#include "core/cpu_backend.h"

#include <omp.h>
#include <stdalign.h>

/* A phase pays for waking the others above this much work, and a thread for its place in the team.
 */
#define NANOSECONDS_TO_SPLIT 8e3
#define NANOSECONDS_PER_THREAD 15e3

/* Crowds make items uneven, so phases are dealt out in pieces of about this much work. */
#define NANOSECONDS_PER_PIECE 4e3

/* Every phase waits for the whole team, so one thread that has lost its core to another program
 * stalls them all. The thread that runs the phases therefore keeps an account of the seconds that
 * help has saved it, and goes on alone for a while when that is overdrawn. */
#define MOST_CREDIT 0.02
#define FRESH_CREDIT 0.002
#define SHORTEST_ALONE 0.004
#define LONGEST_ALONE 0.5

static _Thread_local struct {
    int width; /* it only grows, since OpenMP ends the threads that a team leaves out */
    int cores;
    double credit, alone_for, alone_until;
} lead;

int cpu_threads_for(const Cpu *cpu, double nanoseconds)
{
    if (cpu->always_split || cpu->threads == 1)
        return cpu->threads;
    if (nanoseconds < NANOSECONDS_TO_SPLIT || machine_seconds() < lead.alone_until)
        return 1;
    lead.cores = lead.cores ? lead.cores : omp_get_num_procs();
    int most = MIN(cpu->threads, lead.cores);
    lead.width = (int)MAX(lead.width, MIN(nanoseconds / NANOSECONDS_PER_THREAD + 1.5, most));
    return MIN(lead.width, most);
}

static void keep_account(double saved, double now)
{
    lead.credit = MIN(lead.credit + saved, MOST_CREDIT);
    if (lead.credit == MOST_CREDIT)
        lead.alone_for = 0;
    if (lead.credit >= -FRESH_CREDIT)
        return;
    lead.alone_for = CLAMP(2 * lead.alone_for, SHORTEST_ALONE, LONGEST_ALONE);
    lead.alone_until = now + lead.alone_for;
    lead.credit = 0;
}

/* The pieces of a phase are dealt in hands of neighbours. A thread begins with the same hand in
 * every phase, so it finds its items in its own cache, and then helps with the others. */
enum { MAX_HANDS = 256, MOST_PIECES = 64 };

typedef struct {
    uint64_t items, hands;
    uint64_t pieces; /* in each hand */
    struct {
        alignas(64) uint32_t taken;
    } hand[MAX_HANDS];
} Deal;

static void deal_out(Deal *deal, uint32_t items, int threads, double work)
{
    deal->items = items;
    deal->hands = (uint64_t)MIN(threads, MAX_HANDS);
    deal->pieces = (uint64_t)CLAMP(work / threads / NANOSECONDS_PER_PIECE, 1, MOST_PIECES);
    for (uint64_t i = 0; i < deal->hands; i++)
        deal->hand[i].taken = 0;
}

/* A hand's pieces get smaller and smaller, so that the threads end together. */
static uint32_t first_item(const Deal *deal, uint64_t hand, uint64_t piece)
{
    uint64_t whole = deal->pieces * deal->pieces;
    uint64_t left = (deal->pieces - piece) * (deal->pieces - piece);
    return (uint32_t)(deal->items * ((hand + 1) * whole - left) / (deal->hands * whole));
}

/* Returns how many items this thread ran. */
static uint32_t run_share(Deal *deal, uint64_t hand, LoopFunction *function, const PhaseArgs *args)
{
    uint32_t *taken = &deal->hand[hand].taken;
    uint32_t ran = 0;
    while (__atomic_load_n(taken, __ATOMIC_RELAXED) < deal->pieces) {
        uint64_t piece = shared_increment(taken);
        if (piece >= deal->pieces)
            break;
        uint32_t first = first_item(deal, hand, piece), end = first_item(deal, hand, piece + 1);
        function(args, first, end);
        ran += end - first;
    }
    return ran;
}

void cpu_run(const Cpu *cpu, const CpuLoop *loop, PhaseArgs args, uint32_t count)
{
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

    Deal deal;
    deal_out(&deal, count, threads, work);
    uint32_t own_items = 0;
    double own_seconds = 0;
    double began = machine_seconds();
#pragma omp parallel num_threads(threads)
    {
        double joined = machine_seconds();
        uint32_t ran = 0;
        for (uint64_t i = 0; i < deal.hands; i++)
            ran += run_share(&deal, (i + (uint64_t)omp_get_thread_num()) % deal.hands, function,
                             &args);
#pragma omp master
        {
            own_items = ran;
            own_seconds = machine_seconds() - joined;
        }
    }
    double now = machine_seconds();
    double alone = own_items ? own_seconds * count / own_items : 1e-9 * work;
    keep_account(alone - (now - began), now);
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
        shared_add(&total[i], sum);
    }
}

static void run(const Engine *engine, const void *state, uint32_t events, Tick first,
                uint64_t ticks)
{
    PhaseArgs args = {state, first, .events = events, .backend = engine->backend};
    for (; ticks > 0; ticks--, args.tick.number++)
        phase_list_run(engine->phases, &args);
}

static void observe(const Engine *engine, const void *state, const View *view, void *out,
                    size_t bytes UNUSED)
{
    phase_list_run(
        engine->phases,
        &(PhaseArgs){state, {0}, view, out, view ? ON_PICTURE : ON_STATISTICS, engine->backend});
}

static void fetch(const Engine *engine UNUSED, void *host, const void *array, size_t bytes)
{
    memcpy(host, array, bytes);
}

Engine cpu_engine(Cpu *cpu, const PhaseList *phases)
{
    return (Engine){cpu, phases, false, run, observe, fetch};
}
