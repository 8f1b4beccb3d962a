#include "worlds/blobs/cpu.h"

#include "core/cpu_backend.h"
#include "worlds/blobs/observe.h"

RULE void found_cell(const Blobs *world, Tick tick, BlobLedger *ledger, size_t cell)
{
    RandomDraw draw = random_draw(tick, DRAW_FIRST_CELL, (uint32_t)cell, 0);
    world->grass[cell] = random_happens(draw.word[0], world->rules.first_grass);
    if (random_happens(draw.word[1], world->rules.first_blobs))
        add_random_blob(world, tick, ledger, cell);
}

/* Most cells have nothing to do in a phase, and which do cannot be predicted. So a batch of those
 * that do is listed first, and their records are fetched while the list is worked through. */
enum { BATCH = 1024, AHEAD = 12 };

/* Lists the cells from `first` on whose flag is 1. */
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

#define SPARSE_PHASE(rule, is_busy, records, other, cost)                                    \
    RULE void rule##_loop(const PhaseArgs *job, uint32_t first, uint32_t end)                \
    {                                                                                        \
        const Blobs world = *(const Blobs *)job->state;                                      \
        BlobLedger ledger = {0};                                                             \
        for (uint32_t busy[BATCH + AHEAD] = {0}; first < end; first += BATCH) {              \
            uint8_t flags[BATCH] = {0};                                                      \
            for (size_t i = 0, cells = MIN(BATCH, end - first); i < cells; i++)              \
                flags[i] = is_busy(&world, first + i);                                       \
            for (uint32_t i = 0, count = list_flagged(flags, first, busy); i < count; i++) { \
                prefetch(&world.records[busy[i + AHEAD]]);                                   \
                prefetch(other(&world, busy[i + AHEAD]));                                    \
                rule(&world, job->tick, &ledger, busy[i]);                                   \
            }                                                                                \
        }                                                                                    \
        cpu_add_sums(job->out, &ledger, sizeof ledger);                                      \
    }                                                                                        \
    PHASE_OF_LOOP(rule, cost)

/* A record may lie across two cache lines. */
RULE void prefetch(const Creature *record)
{
    __builtin_prefetch(record);
    __builtin_prefetch(&record->id);
}

/* An empty cell only has to drop what its last blob asked for. */
RULE bool must_think(const Blobs *world, size_t cell)
{
    return (world->energy[cell] > 0) | (world->intent[cell] != STAY);
}

RULE bool may_move(const Blobs *world, size_t cell)
{
    return (world->intent[cell] & DIRECTION) != STAY;
}

RULE bool has_egg(const Blobs *world, size_t cell)
{
    return world->egg_state[cell] != NO_EGG;
}

/* The other record that each phase is likely to need, or else the first cell's. */
RULE const Creature *egg_to_fertilise(const Blobs *world, size_t cell)
{
    return &world->egg[cell * (world->egg_state[cell] == EGG_LAID)];
}

RULE const Creature *blob_to_replace(const Blobs *world, size_t cell)
{
    size_t way = world->intent[cell] & DIRECTION;
    size_t target = cell + (way / 3 - 1) * world->width + way % 3 - 1;
    return &world->blob[target * (target < (size_t)world->width * world->height)];
}

RULE const Creature *blob_to_hatch(const Blobs *world, size_t cell)
{
    return &world->blob[cell * (world->egg_state[cell] == EGG_FERTILE)];
}

RULE void move_blob(const Blobs *world, Tick tick, BlobLedger *ledger UNUSED, size_t cell)
{
    settle_move(world, tick, cell);
}

SUMMING_PHASE(Blobs, BlobLedger, found_cell, 50);
SPARSE_PHASE(think_and_act, must_think, blob, egg_to_fertilise, 8);
SPARSE_PHASE(move_blob, may_move, blob, blob_to_replace, 4);
SPARSE_PHASE(hatch_egg, has_egg, egg, blob_to_hatch, 2);
PHASE(Blobs, grow_grass, 4);
SUMMING_PHASE(Blobs, BlobSums, tally_field, 2);
SAMPLE_PHASE(Blobs, sample_field, 100);

/* A field that outgrows the cache is taken in bands of rows, each through all three phases while it
 * is there. A move needs the intents of the two rows either side, and hatching the moves of one, so
 * a seam of that many rows is left around each band, for afterwards. */
enum { BAND_CELLS = 1 << 15, LEAST_BAND_ROWS = 32, MOVE_SEAM = 2, HATCH_SEAM = 3 };

RULE uint32_t band_count(const Blobs *world)
{
    return world->height / MAX(BAND_CELLS / world->width, LEAST_BAND_ROWS);
}

/* The first cell of a band's first row, or of one so many rows after it. */
RULE uint32_t band_cell(const Blobs *world, uint32_t band, int rows)
{
    int64_t row = (int64_t)world->height * band / band_count(world) + rows;
    return (uint32_t)CLAMP(row, 0, world->height) * world->width;
}

RULE void band_loop(const PhaseArgs *job, uint32_t first, uint32_t end)
{
    const Blobs *world = job->state;
    for (uint32_t i = first; i < end; i++) {
        think_and_act_loop(job, band_cell(world, i, 0), band_cell(world, i + 1, 0));
        move_blob_loop(job, band_cell(world, i, MOVE_SEAM), band_cell(world, i + 1, -MOVE_SEAM));
        hatch_egg_loop(job, band_cell(world, i, HATCH_SEAM), band_cell(world, i + 1, -HATCH_SEAM));
    }
}

RULE void seam_loop(const PhaseArgs *job, uint32_t first, uint32_t end)
{
    const Blobs *world = job->state;
    for (uint32_t i = first; i < end; i++) {
        move_blob_loop(job, band_cell(world, i, -MOVE_SEAM), band_cell(world, i, MOVE_SEAM));
        hatch_egg_loop(job, band_cell(world, i, -HATCH_SEAM), band_cell(world, i, HATCH_SEAM));
    }
}

PHASE_OF_LOOP(band, 10 * BAND_CELLS);
PHASE_OF_LOOP(seam, BAND_CELLS);

void blobs_populate(void *cpu, void *state, Tick first)
{
    const Blobs *world = state;
    cpu_run(cpu, &found_cell_phase, (PhaseArgs){world, first, .out = world->ledger},
            world->width * world->height);
}

static uint64_t advance(void *cpu, void *state, Tick first, uint64_t ticks)
{
    const Blobs *world = state;
    uint32_t cells = world->width * world->height;
    const Cpu *threads = cpu;
    bool in_bands = threads->vectors && band_count(world) >= 4 * (uint32_t)threads->threads;
    for (PhaseArgs job = {world, first, .out = world->ledger};
         job.tick.number < first.number + ticks; job.tick.number++) {
        if (in_bands) {
            cpu_run(cpu, &band_phase, job, band_count(world));
            cpu_run(cpu, &seam_phase, job, band_count(world) + 1);
        } else {
            cpu_run(cpu, &think_and_act_phase, job, cells);
            cpu_run(cpu, &move_blob_phase, job, cells);
            cpu_run(cpu, &hatch_egg_phase, job, cells);
        }
        cpu_run(cpu, &grow_grass_phase, job, blobs_tufts(world));
    }
    return ticks;
}

static void tally(void *cpu, const void *state, int64_t *sums)
{
    const Blobs *world = state;
    cpu_run(cpu, &tally_field_phase, (PhaseArgs){.state = state, .out = sums},
            world->width * world->height);
}

static void sample(void *cpu, const void *state, const View *view, uint32_t *words)
{
    cpu_run(cpu, &sample_field_phase, (PhaseArgs){.state = state, .in = view, .out = words},
            view->columns * view->rows);
}

const Engine blobs_cpu = {advance, tally, sample};
