/* The blobs world on the CPU. Tuned loops replace the phases of a tick. */
#include "core/cpu_phases.h"
#include "worlds/blobs/batches.h"
#include "worlds/blobs/phases.h"

DEFINE_CPU_PHASES(Blobs, BLOBS_PHASES);

/* The copy of the struct tells the compiler that stores into the arrays leave the struct alone. */
#define BATCHED_LOOP(name, cost)                                                              \
    RULE void name##_body(const PhaseArgs *args, uint32_t first, uint32_t end)                \
    {                                                                                         \
        const Blobs world = *(const Blobs *)args->state;                                      \
        BlobLedger ledger = {0};                                                              \
        for (; first < end; first += SPARSE_BATCH)                                            \
            name##_batch(&world, args->tick, &ledger, first, MIN(end - first, SPARSE_BATCH)); \
        const BlobLedger total = ledger;                                                      \
        cpu_add_sums(args->out, &total, sizeof total);                                        \
    }                                                                                         \
    INTEGER_LOOP(name, cost)

BATCHED_LOOP(think, 4);
BATCHED_LOOP(move, 2);
BATCHED_LOOP(hatch, 0.5);

/* A grid too large for the cache is processed in bands of rows. Each band goes through all three
 * phases while it is cached. A move reads the intents of up to two rows on either side of its
 * target, and hatching depends on the moves of one more, so those seams between the bands are done
 * afterwards. */
enum { BAND_CELLS = 1 << 15, MIN_BAND_ROWS = 32, MOVE_SEAM = 2, HATCH_SEAM = 3 };

RULE uint32_t band_count(const Blobs *world)
{
    return world->rules.height / MAX(BAND_CELLS / world->rules.width, MIN_BAND_ROWS);
}

/* Returns the first cell of the row that lies `rows` after the start of a band. */
RULE uint32_t band_cell(const Blobs *world, uint32_t band, int rows)
{
    int64_t row = (int64_t)world->rules.height * band / band_count(world) + rows;
    return (uint32_t)CLAMP(row, 0, world->rules.height) * world->rules.width;
}

RULE void band_body(const PhaseArgs *args, uint32_t first, uint32_t end)
{
    const Blobs *world = args->state;
    for (uint32_t i = first; i < end; i++) {
        think_body(args, band_cell(world, i, 0), band_cell(world, i + 1, 0));
        move_body(args, band_cell(world, i, MOVE_SEAM), band_cell(world, i + 1, -MOVE_SEAM));
        hatch_body(args, band_cell(world, i, HATCH_SEAM), band_cell(world, i + 1, -HATCH_SEAM));
    }
}

RULE void seam_body(const PhaseArgs *args, uint32_t first, uint32_t end)
{
    const Blobs *world = args->state;
    for (uint32_t i = first; i < end; i++) {
        move_body(args, band_cell(world, i, -MOVE_SEAM), band_cell(world, i, MOVE_SEAM));
        hatch_body(args, band_cell(world, i, -HATCH_SEAM), band_cell(world, i, HATCH_SEAM));
    }
}

INTEGER_LOOP(band, 6 * BAND_CELLS);
INTEGER_LOOP(seam, BAND_CELLS);

RULE void wide_grass_body(const PhaseArgs *args, uint32_t first, uint32_t end)
{
    grow_grass_body(args, first, end);
}

INTEGER_LOOP(wide_grass, 2);

static void run_with_ledger(const PhaseArgs *args, const CpuLoop *loop, uint32_t count)
{
    const Blobs *world = args->state;
    cpu_sum(args->backend, loop, *args, count, world->ledger, sizeof *world->ledger);
}

static size_t run_tick(const PhaseArgs *args)
{
    const Blobs *world = args->state;
    const Cpu *cpu = args->backend;
    if (!cpu_runs_tuned_loops(cpu))
        return 0;
    if (band_count(world) >= 4 * (uint32_t)cpu->threads) {
        run_with_ledger(args, &band_loop, band_count(world));
        run_with_ledger(args, &seam_loop, band_count(world) + 1);
    } else {
        run_with_ledger(args, &think_loop, blobs_cells(world));
        run_with_ledger(args, &move_loop, blobs_cells(world));
        run_with_ledger(args, &hatch_loop, blobs_cells(world));
    }
    cpu_run(cpu, &wide_grass_loop, *args, blobs_grass_groups(world));
    return PHASE_grow_grass - PHASE_think_and_act + 1;
}

static TunedPhase *const tuned[PHASE_COUNT] = {[PHASE_think_and_act] = run_tick};
const PhaseList blobs_cpu = {phases, PHASE_COUNT, tuned};
