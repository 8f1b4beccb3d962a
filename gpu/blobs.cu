/* Blobs on the GPU: a thread for each cell, and four kernels a tick. */
#include "gpu/launch.cuh"
#include "worlds/blobs/observe.h"

static uint64_t advance(void *on, void *state, Tick first, uint64_t ticks)
{
    Gpu *gpu = (Gpu *)on;
    const Blobs *world = (const Blobs *)state;
    uint32_t cells = world->width * world->height;
    gpu_run_ticks(gpu, first, ticks, [=](DeviceTick tick) {
        gpu_sum<think_and_act>(gpu, world, tick, world->ledger, cells);
        gpu_each<settle_move>(gpu, world, tick, cells);
        gpu_sum<hatch_egg>(gpu, world, tick, world->ledger, cells);
        gpu_each<grow_grass>(gpu, world, tick, blobs_tufts(world));
    });
    return ticks;
}

static void tally(void *gpu, const void *state, int64_t *sums)
{
    const Blobs *world = (const Blobs *)state;
    gpu_tally<tally_field, BlobSums>((Gpu *)gpu, world, sums, world->width * world->height);
}

static void sample(void *gpu, const void *state, const View *view, uint32_t *words)
{
    gpu_sample<sample_field>((Gpu *)gpu, (const Blobs *)state, view, words,
                             view->columns * view->rows);
}

extern const Engine blobs_gpu = {advance, tally, sample};
