/* The predprey world on the GPU, with a thread for each word of 32 cells. */
#include "gpu/phases.cuh"
#include "worlds/predprey/phases.h"

DEFINE_GPU_PHASES(Predprey, PREDPREY_PHASES);

RULE void predators_body(const Predprey *grid, Task task)
{
    Tick tick = task.tick;
    uint32_t prey = 0;
    uint32_t predators = 0;
    if (thread_index() < (size_t)grid->words * grid->rules.height) {
        size_t at = word_at(grid, (uint32_t)thread_index());
        if (reads_leftward(tick))
            predators_turn(grid, at, -1, reads_down(grid, tick));
        else
            predators_turn(grid, at, 1, reads_down(grid, tick));
        prey = grid->prey[at];
        predators = grid->predators[at];
    }

    /* One thread writes for the whole block, to avoid contention on one atomic. */
    prey = (uint32_t)__syncthreads_or(prey != 0);
    predators = (uint32_t)__syncthreads_or(predators != 0);
    if (threadIdx.x == 0) {
        record_seen(grid, PREDPREY_PREY, prey, tick.number + 1);
        record_seen(grid, PREDPREY_PREDATORS, predators, tick.number + 1);
    }
}

static size_t predators_by_block(const PhaseArgs *args)
{
    const Predprey *grid = (const Predprey *)args->state;
    gpu_launch<predators_body>((Gpu *)args->backend, blocks_for(word_count(grid)), grid,
                               args->tick);
    return 1;
}

static constexpr auto tuned =
    TunedPhases<PHASE_COUNT>().with(PHASE_predators_eat, predators_by_block);
extern const PhaseList predprey_gpu = {phases, PHASE_COUNT, tuned.at};
