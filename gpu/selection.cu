/* Selection on the GPU. Only the device knows the population, so kernels cover every row that could
 * be in use, and the host learns how many ticks ran when a batch is over. */
#include "gpu/sort.cuh"
#include "worlds/selection/birth_death.h"
#include "worlds/selection/foraging.h"
#include "worlds/selection/meeting.h"
#include "worlds/selection/observe.h"

static void sort_organisms(Gpu *gpu, const Selection *world, DeviceTick tick, uint32_t rows)
{
    gpu_sort<locate_organism, place_organism>(gpu, world, world->hash, tick, rows);
}

static uint64_t advance(void *on, void *state, Tick first, uint64_t ticks)
{
    Gpu *gpu = (Gpu *)on;
    const Selection *world = (const Selection *)state;
    uint32_t rows = world->capacity / 2;
    gpu_run_ticks(gpu, first, ticks, [=](DeviceTick tick) {
        sort_organisms(gpu, world, tick, rows);
        gpu_sort<locate_food, place_food>(gpu, world, world->food_hash, tick, world->food_count);
        gpu_each<ripen_food>(gpu, world, tick, world->food_count);
        gpu_each<steer>(gpu, world, tick, rows);
        gpu_each<eat_and_move>(gpu, world, tick, rows);
        gpu_each<propose>(gpu, world, tick, rows);
        gpu_each<meet>(gpu, world, tick, rows);
        gpu_sum<split_or_die>(gpu, world, tick, world->totals, rows);
        gpu_each<close_tick>(gpu, world, tick, 1);
    });
    Calendar calendar = {first.number, 0};
    gpu_fetch(gpu, &calendar, world->calendar, sizeof calendar);
    return calendar.ticks - first.number;
}

static void tally(void *on, const void *state, int64_t *sums)
{
    Gpu *gpu = (Gpu *)on;
    const Selection *world = (const Selection *)state;
    sort_organisms(gpu, world, gpu_any_tick(gpu), world->capacity);
    gpu_tally<tally_world, SelectionSums>(gpu, world, sums,
                                          MAX(world->capacity, world->food_count));
}

static void sample(void *on, const void *state, const View *view, uint32_t *words)
{
    Gpu *gpu = (Gpu *)on;
    const Selection *world = (const Selection *)state;
    sort_organisms(gpu, world, gpu_any_tick(gpu), world->capacity);
    gpu_sample<sample_world>(gpu, world, view, words, MAX(world->capacity, world->food_count));
}

extern const Engine selection_gpu = {advance, tally, sample};
