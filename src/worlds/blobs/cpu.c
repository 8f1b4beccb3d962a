/* The blobs world on the CPU. Tuned loops replace the first three phases of a tick. */
#include "core/cpu_phases.h"
#include "worlds/blobs/phases.h"

DEFINE_CPU_PHASES(Blobs, BLOBS_PHASES);

/* Most cells have nothing to do in a phase, and a branch on that is unpredictable. So each batch
 * first lists its busy cells, and then prefetches their records while it works through the list. */
enum { BATCH = 1024, AHEAD = 12 };

/* Lists `first + i` for each flag i that is 1, and returns the count. */
RULE uint32_t list_flagged(const uint8_t flags[BATCH], uint32_t first, uint32_t *list)
{
    uint32_t count = 0;
    for (uint32_t block = 0; block < BATCH; block += 64) {
        uint64_t bits = 0;
        for (uint32_t i = 0; i < 64; i += 8) {
            uint64_t eight = 0;
            memcpy(&eight, flags + block + i, sizeof eight);
            bits |= eight * 0x0102040810204080 >> 56 << i; /* gathers each byte's low bit */
        }
        for (; bits; bits &= bits - 1)
            list[count++] = first + block + (uint32_t)__builtin_ctzll(bits);
    }
    return count;
}

#define SPARSE_LOOP(name, rule, is_busy, records, other, cost)                               \
    RULE void name##_body(const PhaseArgs *args, uint32_t first, uint32_t end)               \
    {                                                                                        \
        const Blobs world = *(const Blobs *)args->state;                                     \
        BlobLedger ledger = {0};                                                             \
        for (uint32_t busy[BATCH + AHEAD] = {0}; first < end; first += BATCH) {              \
            uint8_t flags[BATCH] = {0};                                                      \
            for (size_t i = 0, cells = MIN(BATCH, end - first); i < cells; i++)              \
                flags[i] = is_busy(&world, first + i);                                       \
            for (uint32_t i = 0, count = list_flagged(flags, first, busy); i < count; i++) { \
                prefetch(&world.records[busy[i + AHEAD]]);                                   \
                prefetch(other(&world, busy[i + AHEAD]));                                    \
                rule(&world, args->tick, &ledger, busy[i]);                                  \
            }                                                                                \
        }                                                                                    \
        cpu_add_sums(args->out, &ledger, sizeof ledger);                                     \
    }                                                                                        \
    CPU_LOOP(name, cost)

/* A record may lie across two cache lines. */
RULE void prefetch(const Creature *record)
{
    __builtin_prefetch(record);
    __builtin_prefetch(&record->id);
}

/* An empty cell needs work only to clear the move that its last blob asked for. */
RULE bool must_think(const Blobs *world, size_t cell)
{
    return (world->energy[cell] > 0) | (world->intent[cell] != STAY);
}

RULE bool may_move(const Blobs *world, size_t cell)
{
    return (world->intent[cell] & DIRECTION_MASK) != STAY;
}

RULE bool has_egg(const Blobs *world, size_t cell)
{
    return world->egg_state[cell] != NO_EGG;
}

/* These return the second record that each phase is likely to need, or else that of cell 0. */
RULE const Creature *egg_to_fertilise(const Blobs *world, size_t cell)
{
    return &world->egg[cell * (world->egg_state[cell] == EGG_LAID)];
}

RULE const Creature *blob_to_replace(const Blobs *world, size_t cell)
{
    size_t dir = world->intent[cell] & DIRECTION_MASK;
    size_t target = cell + (dir / 3 - 1) * world->rules.width + dir % 3 - 1;
    return &world->blob[target * (target < (size_t)world->rules.width * world->rules.height)];
}

RULE const Creature *blob_to_hatch(const Blobs *world, size_t cell)
{
    return &world->blob[cell * (world->egg_state[cell] == EGG_FERTILE)];
}

RULE void move_blob(const Blobs *world, Tick tick, BlobLedger *ledger UNUSED, size_t cell)
{
    resolve_move(world, tick, cell);
}

SPARSE_LOOP(sparse_think, think_and_act, must_think, blob, egg_to_fertilise, 8);
SPARSE_LOOP(sparse_move, move_blob, may_move, blob, blob_to_replace, 4);
SPARSE_LOOP(sparse_hatch, hatch_egg, has_egg, egg, blob_to_hatch, 2);

/* A grid too large for the cache is processed in bands of rows. Each band goes through all three
 * phases while it is cached. A move reads the intents of two rows on either side, and hatching
 * depends on the moves of one more, so those seams between the bands are done afterwards. */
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
        sparse_think_body(args, band_cell(world, i, 0), band_cell(world, i + 1, 0));
        sparse_move_body(args, band_cell(world, i, MOVE_SEAM), band_cell(world, i + 1, -MOVE_SEAM));
        sparse_hatch_body(args, band_cell(world, i, HATCH_SEAM),
                          band_cell(world, i + 1, -HATCH_SEAM));
    }
}

RULE void seam_body(const PhaseArgs *args, uint32_t first, uint32_t end)
{
    const Blobs *world = args->state;
    for (uint32_t i = first; i < end; i++) {
        sparse_move_body(args, band_cell(world, i, -MOVE_SEAM), band_cell(world, i, MOVE_SEAM));
        sparse_hatch_body(args, band_cell(world, i, -HATCH_SEAM), band_cell(world, i, HATCH_SEAM));
    }
}

CPU_LOOP(band, 10 * BAND_CELLS);
CPU_LOOP(seam, BAND_CELLS);

static size_t think_move_and_hatch(const PhaseArgs *phase)
{
    const Blobs *world = phase->state;
    const Cpu *cpu = phase->backend;
    PhaseArgs args = {world, phase->tick, .out = world->ledger};
    if (cpu->vectors && band_count(world) >= 4 * (uint32_t)cpu->threads) {
        cpu_run(cpu, &band_loop, args, band_count(world));
        cpu_run(cpu, &seam_loop, args, band_count(world) + 1);
    } else {
        cpu_run(cpu, &sparse_think_loop, args, blobs_cells(world));
        cpu_run(cpu, &sparse_move_loop, args, blobs_cells(world));
        cpu_run(cpu, &sparse_hatch_loop, args, blobs_cells(world));
    }
    return 3;
}

static TunedPhase *const tuned[PHASE_COUNT] = {[PHASE_think_and_act] = think_move_and_hatch};
const PhaseList blobs_cpu = {phases, PHASE_COUNT, tuned};
