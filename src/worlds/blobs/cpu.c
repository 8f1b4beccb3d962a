#include "worlds/blobs/cpu.h"

#include "core/team.h"
#include "worlds/blobs/observe.h"

RULE void found_cell(const Blobs *field, Tick tick, BlobLedger *ledger, size_t cell)
{
    Draw draw = random_draw(tick, DRAW_FIRST_CELL, (uint32_t)cell, 0);
    field->grass[cell] = random_happens(draw.word[0], field->rules.first_grass);
    if (random_happens(draw.word[1], field->rules.first_blobs))
        add_random_blob(field, tick, ledger, cell);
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
    RULE void rule##_loop(const Job *job, uint32_t first, uint32_t end)                      \
    {                                                                                        \
        const Blobs field = *(const Blobs *)job->state;                                      \
        BlobLedger ledger = {0};                                                             \
        for (uint32_t busy[BATCH + AHEAD] = {0}; first < end; first += BATCH) {              \
            uint8_t flags[BATCH] = {0};                                                      \
            for (size_t i = 0, cells = MIN(BATCH, end - first); i < cells; i++)              \
                flags[i] = is_busy(&field, first + i);                                       \
            for (uint32_t i = 0, count = list_flagged(flags, first, busy); i < count; i++) { \
                prefetch(&field.records[busy[i + AHEAD]]);                                   \
                prefetch(other(&field, busy[i + AHEAD]));                                    \
                rule(&field, job->tick, &ledger, busy[i]);                                   \
            }                                                                                \
        }                                                                                    \
        team_add_sums(job->out, &ledger, sizeof ledger);                                     \
    }                                                                                        \
    PHASE_OF_LOOP(rule, cost)

/* A record may lie across two cache lines. */
RULE void prefetch(const Creature *record)
{
    __builtin_prefetch(record);
    __builtin_prefetch(&record->id);
}

/* An empty cell only has to drop what its last blob asked for. */
RULE bool must_think(const Blobs *field, size_t cell)
{
    return (field->energy[cell] > 0) | (field->intent[cell] != STAY);
}

RULE bool may_move(const Blobs *field, size_t cell)
{
    return (field->intent[cell] & DIRECTION) != STAY;
}

RULE bool has_egg(const Blobs *field, size_t cell)
{
    return field->egg_state[cell] != NO_EGG;
}

/* The other record that each phase is likely to need, or else the first cell's. */
RULE const Creature *egg_to_fertilise(const Blobs *field, size_t cell)
{
    return &field->egg[cell * (field->egg_state[cell] == EGG_LAID)];
}

RULE const Creature *blob_to_replace(const Blobs *field, size_t cell)
{
    size_t way = field->intent[cell] & DIRECTION;
    size_t target = cell + (way / 3 - 1) * field->width + way % 3 - 1;
    return &field->blob[target * (target < (size_t)field->width * field->height)];
}

RULE const Creature *blob_to_hatch(const Blobs *field, size_t cell)
{
    return &field->blob[cell * (field->egg_state[cell] == EGG_FERTILE)];
}

RULE void move_blob(const Blobs *field, Tick tick, BlobLedger *ledger UNUSED, size_t cell)
{
    settle_move(field, tick, cell);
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

RULE uint32_t band_count(const Blobs *field)
{
    return field->height / MAX(BAND_CELLS / field->width, LEAST_BAND_ROWS);
}

/* The first cell of a band's first row, or of one so many rows after it. */
RULE uint32_t band_cell(const Blobs *field, uint32_t band, int rows)
{
    int64_t row = (int64_t)field->height * band / band_count(field) + rows;
    return (uint32_t)CLAMP(row, 0, field->height) * field->width;
}

RULE void band_loop(const Job *job, uint32_t first, uint32_t end)
{
    const Blobs *field = job->state;
    for (uint32_t i = first; i < end; i++) {
        think_and_act_loop(job, band_cell(field, i, 0), band_cell(field, i + 1, 0));
        move_blob_loop(job, band_cell(field, i, MOVE_SEAM), band_cell(field, i + 1, -MOVE_SEAM));
        hatch_egg_loop(job, band_cell(field, i, HATCH_SEAM), band_cell(field, i + 1, -HATCH_SEAM));
    }
}

RULE void seam_loop(const Job *job, uint32_t first, uint32_t end)
{
    const Blobs *field = job->state;
    for (uint32_t i = first; i < end; i++) {
        move_blob_loop(job, band_cell(field, i, -MOVE_SEAM), band_cell(field, i, MOVE_SEAM));
        hatch_egg_loop(job, band_cell(field, i, -HATCH_SEAM), band_cell(field, i, HATCH_SEAM));
    }
}

PHASE_OF_LOOP(band, 10 * BAND_CELLS);
PHASE_OF_LOOP(seam, BAND_CELLS);

void blobs_populate(void *team, void *state, Tick first)
{
    const Blobs *field = state;
    team_run(team, &found_cell_phase, (Job){field, first, .out = field->ledger},
             field->width * field->height);
}

static uint64_t advance(void *team, void *state, Tick first, uint64_t ticks)
{
    const Blobs *field = state;
    uint32_t cells = field->width * field->height;
    const Team *cpu = team;
    bool in_bands = cpu->vectors && band_count(field) >= 4 * (uint32_t)cpu->threads;
    for (Job job = {field, first, .out = field->ledger}; job.tick.number < first.number + ticks;
         job.tick.number++) {
        if (in_bands) {
            team_run(team, &band_phase, job, band_count(field));
            team_run(team, &seam_phase, job, band_count(field) + 1);
        } else {
            team_run(team, &think_and_act_phase, job, cells);
            team_run(team, &move_blob_phase, job, cells);
            team_run(team, &hatch_egg_phase, job, cells);
        }
        team_run(team, &grow_grass_phase, job, blobs_tufts(field));
    }
    return ticks;
}

static void tally(void *team, const void *state, int64_t *sums)
{
    const Blobs *field = state;
    team_run(team, &tally_field_phase, (Job){.state = state, .out = sums},
             field->width * field->height);
}

static void sample(void *team, const void *state, const View *view, uint32_t *words)
{
    team_run(team, &sample_field_phase, (Job){.state = state, .in = view, .out = words},
             view->columns * view->rows);
}

const Engine blobs_cpu = {advance, tally, sample};
