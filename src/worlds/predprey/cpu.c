/* The predprey world on the CPU. Its tuned loops take whole rows as their items. */
#include "core/cpu_phases.h"
#include "worlds/predprey/phases.h"

DEFINE_CPU_PHASES(Predprey, PREDPREY_PHASES);

/* The vector loop draws for a batch of words at once. Nearly all words need two draws and few need
 * more, so before each further draw the undecided words are packed together. */
enum { BATCH = 256, COMMON_DRAWS = 2, LANES = 16 };

typedef struct {
    uint32_t count;
    uint32_t at[BATCH + LANES];
    uint32_t predators[BATCH + LANES], prey[BATCH + LANES];
    uint32_t prey_below[BATCH + LANES], prey_tied[BATCH + LANES];
    uint32_t predator_below[BATCH + LANES], predator_tied[BATCH + LANES];
} Batch;

RULE WordDeaths batch_get(const Batch *batch, size_t i)
{
    return (WordDeaths){batch->predators[i],
                        batch->prey[i],
                        {batch->prey_below[i], batch->prey_tied[i]},
                        {batch->predator_below[i], batch->predator_tied[i]}};
}

RULE void batch_put(Batch *batch, size_t i, uint32_t at, WordDeaths deaths)
{
    batch->at[i] = at;
    batch->predators[i] = deaths.predators;
    batch->prey[i] = deaths.prey;
    batch->prey_below[i] = deaths.as_prey.below;
    batch->prey_tied[i] = deaths.as_prey.tied;
    batch->predator_below[i] = deaths.as_predator.below;
    batch->predator_tied[i] = deaths.as_predator.tied;
}

RULE void batch_draw(Batch *batch, const PredpreyRules *rules, Tick tick, uint32_t part)
{
    size_t whole_vectors = ((size_t)batch->count + LANES - 1) / LANES * LANES;
    INDEPENDENT
    for (size_t i = 0; i < whole_vectors; i++)
        batch_put(batch, i, batch->at[i],
                  deaths_draw(batch_get(batch, i), rules, tick, batch->at[i], part));
}

RULE void batch_keep_undecided(Batch *batch)
{
    uint32_t kept[BATCH];
    uint32_t count = 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        kept[count] = i;
        count += deaths_undecided(batch_get(batch, i)) != 0;
    }
    for (uint32_t i = 0; i < count; i++)
        batch_put(batch, i, batch->at[kept[i]], batch_get(batch, kept[i]));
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
        batch_draw(batch, &grid->rules, tick, part);
    INDEPENDENT
    for (size_t i = 0; i < count; i++)
        deaths_store(grid, first + i, batch_get(batch, i));

    batch_keep_undecided(batch);
    for (uint32_t part = COMMON_DRAWS; part < ROLL_DRAWS && batch->count; part++) {
        batch_draw(batch, &grid->rules, tick, part);
        for (size_t i = 0; i < batch->count; i++)
            deaths_store(grid, batch->at[i], batch_get(batch, i));
        batch_keep_undecided(batch);
    }
}

/* Batches continue across rows and their guard words, so that narrow grids fill them too. */
RULE void prey_rows_body(const PhaseArgs *args, uint32_t first, uint32_t end)
{
    const Predprey grid = *(const Predprey *)args->state;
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
        prey_batch(&grid, args->tick, &batch, at, inside);
    }
}

/* Guard words are zero in `quarry` and `hunters`, so they stay zero in the outputs. */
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
    record_seen(grid, PREDPREY_PREY, prey, tick.number + 1);
    record_seen(grid, PREDPREY_PREDATORS, predators, tick.number + 1);
}

RULE void predator_rows_body(const PhaseArgs *args, uint32_t first, uint32_t end)
{
    const Predprey grid = *(const Predprey *)args->state;
    if (reads_leftward(args->tick))
        predator_words(&grid, args->tick, row_start(&grid, first), row_start(&grid, end) - 1, -1);
    else
        predator_words(&grid, args->tick, row_start(&grid, first), row_start(&grid, end) - 1, 1);
}

COMPILE_LOOP(prey_rows, avx2, AVX2_CODE)
COMPILE_LOOP(prey_rows, avx512, AVX512_CODE)
COMPILE_LOOP(predator_rows, plain, )
COMPILE_LOOP(predator_rows, avx2, AVX2_CODE)
COMPILE_LOOP(predator_rows, avx512, AVX512_CODE)

/* The loop's cost is given for one word. */
static size_t run_rows(const PhaseArgs *args, CpuLoop loop)
{
    const Predprey *grid = args->state;
    loop.cost *= grid->words;
    cpu_run(args->backend, &loop, *args, grid->rules.height);
    return 1;
}

static size_t spread_by_rows(const PhaseArgs *args)
{
    bool has_vectors = ((const Cpu *)args->backend)->vectors;
    return has_vectors ? run_rows(args, (CpuLoop){{NULL, prey_rows_avx2, prey_rows_avx512}, 5}) : 0;
}

static size_t eat_by_rows(const PhaseArgs *args)
{
    return run_rows(args,
                    (CpuLoop){{predator_rows_plain, predator_rows_avx2, predator_rows_avx512}, 1});
}

static TunedPhase *const tuned[PHASE_COUNT] = {
    [PHASE_prey_spread] = spread_by_rows, [PHASE_predators_eat] = eat_by_rows};
const PhaseList predprey_cpu = {phases, PHASE_COUNT, tuned};
