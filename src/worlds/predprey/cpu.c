#include "worlds/predprey/cpu.h"

#include "core/cpu_backend.h"
#include "worlds/predprey/observe.h"

/* The items of a tick's phases are rows. */

static void populate_rows(const PhaseArgs *job, uint32_t first, uint32_t end)
{
    const Predprey *grid = job->state;
    for (uint32_t row = first; row < end; row++) {
        for (uint32_t word = 0; word < grid->words; word++) {
            uint32_t prey = 0;
            uint32_t predators = 0;
            for (uint32_t cell = 0; cell < WORD_CELLS; cell++) {
                uint32_t lot =
                    random_draw(job->tick, DRAW_FIRST_CELLS, word * WORD_CELLS + cell, row).word[0];
                prey |= (uint32_t)random_happens(lot, grid->first_prey) << cell;
                predators |= (uint32_t)random_happens(~lot, grid->first_predators) << cell;
            }
            size_t at = row_start(grid, row) + word;
            grid->predators[at] = predators & inside_walls(grid, word);
            grid->prey[at] = prey & ~predators & inside_walls(grid, word);
            note_seen(grid, PREDPREY_PREY, grid->prey[at], 0);
            note_seen(grid, PREDPREY_PREDATORS, grid->predators[at], 0);
        }
    }
}

static void prey_rows(const PhaseArgs *job, uint32_t first, uint32_t end)
{
    const Predprey grid = *(const Predprey *)job->state;
    for (uint32_t row = first; row < end; row++) {
        for (uint32_t word = 0; word < grid.words; word++)
            prey_turn(&grid, job->tick, row_start(&grid, row) + word, inside_walls(&grid, word));
    }
}

/* The vector loop draws for a batch of words in step. Nearly all need two draws and few need more,
 * so after those the words that are still open are packed together for each further draw. */
enum { BATCH = 256, COMMON_DRAWS = 2, LANES = 16 };

typedef struct {
    uint32_t count;
    uint32_t at[BATCH + LANES];
    uint32_t predators[BATCH + LANES], prey[BATCH + LANES];
    uint32_t prey_below[BATCH + LANES], prey_open[BATCH + LANES];
    uint32_t predator_below[BATCH + LANES], predator_open[BATCH + LANES];
} Batch;

RULE WordDeaths batch_get(const Batch *batch, size_t i)
{
    return (WordDeaths){batch->predators[i],
                        batch->prey[i],
                        {batch->prey_below[i], batch->prey_open[i]},
                        {batch->predator_below[i], batch->predator_open[i]}};
}

RULE void batch_put(Batch *batch, size_t i, uint32_t at, WordDeaths deaths)
{
    batch->at[i] = at;
    batch->predators[i] = deaths.predators;
    batch->prey[i] = deaths.prey;
    batch->prey_below[i] = deaths.as_prey.below;
    batch->prey_open[i] = deaths.as_prey.open;
    batch->predator_below[i] = deaths.as_predator.below;
    batch->predator_open[i] = deaths.as_predator.open;
}

RULE void batch_draw(Batch *batch, const Thresholds *death, Tick tick, uint32_t part)
{
    size_t whole_vectors = ((size_t)batch->count + LANES - 1) / LANES * LANES;
    INDEPENDENT
    for (size_t i = 0; i < whole_vectors; i++)
        batch_put(batch, i, batch->at[i],
                  deaths_draw(batch_get(batch, i), death, tick, batch->at[i], part));
}

RULE void batch_keep_open(Batch *batch)
{
    uint32_t open[BATCH];
    uint32_t count = 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        open[count] = i;
        count += deaths_undecided(batch_get(batch, i)) != 0;
    }
    for (uint32_t i = 0; i < count; i++)
        batch_put(batch, i, batch->at[open[i]], batch_get(batch, open[i]));
    batch->count = count;
}

/* `inside` is the wall mask of each of the batch's words, which start at `first`. */
RULE void prey_batch(const Predprey *grid, Tick tick, Batch *batch, size_t first,
                     const uint32_t *inside)
{
    size_t count = batch->count;
    INDEPENDENT
    for (size_t i = 0; i < count; i++)
        batch_put(batch, i, (uint32_t)first + (uint32_t)i,
                  deaths_begin(grid, first + i, inside[i]));
    for (uint32_t part = 0; part < COMMON_DRAWS; part++)
        batch_draw(batch, &grid->death, tick, part);
    INDEPENDENT
    for (size_t i = 0; i < count; i++)
        deaths_store(grid, first + i, batch_get(batch, i));

    batch_keep_open(batch);
    for (uint32_t part = COMMON_DRAWS; part < LOT_DRAWS && batch->count; part++) {
        batch_draw(batch, &grid->death, tick, part);
        for (size_t i = 0; i < batch->count; i++)
            deaths_store(grid, batch->at[i], batch_get(batch, i));
        batch_keep_open(batch);
    }
}

/* Batches run on from row to row, through the guard words, so that narrow grids fill them too. */
RULE void prey_rows_loop(const PhaseArgs *job, uint32_t first, uint32_t end)
{
    const Predprey grid = *(const Predprey *)job->state;
    size_t stride = grid.words + 1;
    size_t last = row_start(&grid, end) - 1;
    Batch batch = {0};
    for (size_t at = row_start(&grid, first); at < last; at += BATCH) {
        batch.count = (uint32_t)MIN(BATCH, last - at);
        uint32_t inside[BATCH + 1];
        memset(inside, 0xff, sizeof inside);
        for (size_t guard = (stride - at % stride) % stride; guard <= batch.count;
             guard += stride) {
            inside[guard] = 0;
            if (guard > 0)
                inside[guard - 1] = grid.last_word;
        }
        prey_batch(&grid, job->tick, &batch, at, inside);
    }
}

/* Guard words hold no quarry and no hunters, so this leaves them zero. */
RULE void predator_words(const Predprey *grid, Tick tick, size_t first, size_t end, int right)
{
    ptrdiff_t down = reads_down(grid, tick);
    uint32_t prey = 0;
    uint32_t predators = 0;
    INDEPENDENT
    for (size_t at = first; at < end; at++) {
        predators_turn(grid, at, right, down);
        prey |= grid->prey[at];
        predators |= grid->predators[at];
    }
    note_seen(grid, PREDPREY_PREY, prey, tick.number + 1);
    note_seen(grid, PREDPREY_PREDATORS, predators, tick.number + 1);
}

RULE void predator_rows_loop(const PhaseArgs *job, uint32_t first, uint32_t end)
{
    const Predprey grid = *(const Predprey *)job->state;
    if (reads_leftward(job->tick))
        predator_words(&grid, job->tick, row_start(&grid, first), row_start(&grid, end) - 1, -1);
    else
        predator_words(&grid, job->tick, row_start(&grid, first), row_start(&grid, end) - 1, 1);
}

COMPILE_LOOP(prey_rows, avx2, AVX2_CODE)
COMPILE_LOOP(prey_rows, avx512, AVX512_CODE)
static const Phase prey_rows_phase = {{prey_rows, prey_rows_avx2, prey_rows_avx512}, 5};
static const Phase populate_rows_phase = {{populate_rows}, 300};
WIDE_PHASE_OF_LOOP(predator_rows, 1);
PHASE(Predprey, record_watched_deaths, 10);
SUMMING_PHASE(Predprey, PredpreySums, tally_cells, 8);
SAMPLE_PHASE(Predprey, sample_cells, 100);

/* The costs above are for one word. */
static void run_rows(const Cpu *cpu, const Phase *phase, const Predprey *grid, Tick tick)
{
    Phase rows = *phase;
    rows.cost *= grid->words;
    cpu_run(cpu, &rows, (PhaseArgs){.state = grid, .tick = tick}, grid->height);
}

void predprey_populate(void *cpu, void *state, Tick first)
{
    run_rows(cpu, &populate_rows_phase, state, first);
}

static uint64_t advance(void *cpu, void *state, Tick tick, uint64_t ticks)
{
    for (uint64_t end = tick.number + ticks; tick.number < end; tick.number++) {
        run_rows(cpu, &prey_rows_phase, state, tick);
        run_rows(cpu, &predator_rows_phase, state, tick);
        if (death_watch_is_active(&((const Predprey *)state)->death_watch))
            cpu_run(cpu, &record_watched_deaths_phase, (PhaseArgs){state, tick}, MAX_WATCHES);
    }
    return ticks;
}

static void tally(void *cpu, const void *state, int64_t *sums)
{
    cpu_run(cpu, &tally_cells_phase, (PhaseArgs){.state = state, .out = sums},
            predprey_tally_items(state));
}

static void sample(void *cpu, const void *state, const View *view, uint32_t *words)
{
    cpu_run(cpu, &sample_cells_phase, (PhaseArgs){.state = state, .in = view, .out = words},
            view->columns * view->rows);
}

const Engine predprey_cpu = {advance, tally, sample};
