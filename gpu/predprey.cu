/* The automaton on the GPU: a thread for each word of 32 cells, and two kernels a tick. */
#include "gpu/launch.cuh"
#include "worlds/predprey/observe.h"

RULE size_t word_at(const Predprey *grid, uint32_t word)
{
    return row_start(grid, word / grid->words) + word % grid->words;
}

RULE void prey_word(const Predprey *grid, Tick tick, size_t item)
{
    uint32_t word = (uint32_t)item;
    prey_turn(grid, tick, word_at(grid, word), inside_walls(grid, word % grid->words));
}

static __global__ void __launch_bounds__(BLOCK, 1)
    predators_kernel(const Predprey grid, DeviceTick device_tick)
{
    Tick tick = tick_of(device_tick);
    uint32_t prey = 0;
    uint32_t predators = 0;
    if (thread_number() < (size_t)grid.words * grid.height) {
        size_t at = word_at(&grid, (uint32_t)thread_number());
        if (reads_leftward(tick))
            predators_turn(&grid, at, -1, reads_down(&grid, tick));
        else
            predators_turn(&grid, at, 1, reads_down(&grid, tick));
        prey = grid.prey[at];
        predators = grid.predators[at];
    }

    /* One thread speaks for the block, or they would all queue for one address. */
    prey = (uint32_t)__syncthreads_or(prey != 0);
    predators = (uint32_t)__syncthreads_or(predators != 0);
    if (threadIdx.x == 0) {
        note_seen(&grid, PREDPREY_PREY, prey, tick.number + 1);
        note_seen(&grid, PREDPREY_PREDATORS, predators, tick.number + 1);
    }
}

static uint64_t advance(void *on, void *state, Tick first, uint64_t ticks)
{
    Gpu *gpu = (Gpu *)on;
    const Predprey *grid = (const Predprey *)state;
    uint32_t words = grid->words * grid->height;
    gpu_run_ticks(gpu, first, ticks, [=](DeviceTick tick) {
        gpu_each<prey_word>(gpu, grid, tick, words);
        gpu_launch(gpu, predators_kernel, blocks_for(words), BLOCK, *grid, tick);
        if (death_watch_is_active(&grid->death_watch))
            gpu_each<record_watched_deaths>(gpu, grid, tick, MAX_WATCHES);
    });
    return ticks;
}

static void tally(void *gpu, const void *state, int64_t *sums)
{
    const Predprey *grid = (const Predprey *)state;
    gpu_tally<tally_cells, PredpreySums>((Gpu *)gpu, grid, sums, predprey_tally_items(grid));
}

static void sample(void *gpu, const void *state, const View *view, uint32_t *words)
{
    gpu_sample<sample_cells>((Gpu *)gpu, (const Predprey *)state, view, words,
                             view->columns * view->rows);
}

extern const Engine predprey_gpu = {advance, tally, sample};
