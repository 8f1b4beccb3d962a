/* The statistics and picture of the blobs world. */
#pragma once

#include "core/view.h"
#include "worlds/blobs/rules.h"

typedef struct {
    int64_t count[BLOBS_SPECIES];
    int64_t energy, generations;
    BlobLedger ledger;
    int64_t last_death;
} BlobSums;

RULE void tally_cells(const Blobs *world, Tick tick UNUSED, BlobSums *sums, size_t cell)
{
    sums->count[BLOBS_BLOBS] += world->energy[cell] > 0;
    sums->count[BLOBS_EGGS] += world->egg_state[cell] != NO_EGG;
    sums->count[BLOBS_GRASS] += world->grass[cell];
    sums->energy += world->energy[cell];
    sums->generations += world->blob[cell].generation;
    if (cell == 0) {
        sums->ledger = *world->ledger;
        sums->last_death = (int64_t)*world->last_death;
    }
}

/* The traits that are computed, not stored. */
enum { TRAIT_AGE, TRAIT_SYNAPSES };

RULE uint32_t count_synapses(const Brain *brain)
{
    uint32_t synapses = 0;
    for (int i = 0; i < OUTPUTS; i++)
        synapses += count_bits((uint32_t)(brain->excite[i] | brain->inhibit[i]));
    return synapses;
}

RULE float blob_trait(const Blobs *world, const View *view, size_t cell)
{
    const Creature *blob = &world->blob[cell];
    if (view->source.values)
        return view_stored_trait(view, cell, 0);
    return (float)(view->source.part == TRAIT_AGE ? view->tick - (uint32_t)blob_birth(world, blob)
                                                  : count_synapses(&blob->brain));
}

/* A blob is darker the hungrier it is, but never as dark as the ground. */
RULE Sprite blob_sprite(const Blobs *world, const View *view, size_t cell)
{
    const uint32_t dimmest = 90;
    uint32_t gain = (BRIGHTEST - dimmest) * world->energy[cell] / (uint32_t)world->rules.energy_cap;
    Sprite sprite = sprite_of(BLOBS_BLOBS, dimmest + gain, 0);
    return view->trait ? view_colour_by_trait(view, sprite, blob_trait(world, view, cell)) : sprite;
}

/* A cell shows its blob, or else its egg, or else its grass. */
RULE void sample_cells(const Blobs *world, const View *view, uint32_t *words, size_t sample)
{
    CellRect rect = view_sample_cells(view, sample, world->rules.width, world->rules.height);
    bool counts_only = view->kind == VIEW_DENSITY && !view->trait;
    uint32_t count[BLOBS_SPECIES] = {0, 0, 0};
    for (GridCell at = {0, rect.top}; at.y < rect.bottom; at.y++) {
        for (at.x = rect.left; at.x < rect.right; at.x++) {
            size_t cell = index_of(world, at);
            bool blob = world->energy[cell] > 0;
            bool egg = world->egg_state[cell] != NO_EGG;
            count[BLOBS_BLOBS] += blob & counts_only;
            count[BLOBS_EGGS] += !blob & egg;
            count[BLOBS_GRASS] += !blob & !egg & world->grass[cell];
            if (!counts_only && blob)
                view_add(view, words, sample, blob_sprite(world, view, cell), 1);
        }
    }
    for (uint32_t kind = 0; kind < BLOBS_SPECIES; kind++) {
        if (count[kind] > 0)
            view_add(view, words, sample, sprite_of(kind, kind == BLOBS_GRASS ? 60 : 210, 0),
                     count[kind]);
    }
}
