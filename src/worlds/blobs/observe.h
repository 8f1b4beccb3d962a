/* The blobs' statistics and picture. */
#pragma once

#include "core/view.h"
#include "worlds/blobs/rules.h"

enum { BLOBS_BLOBS, BLOBS_EGGS, BLOBS_GRASS, BLOBS_SPECIES };

typedef struct {
    int64_t count[BLOBS_SPECIES];
    int64_t energy, generations;
    BlobLedger ledger;
    int64_t last_death;
} BlobSums;

RULE void tally_field(const Blobs *field, Tick tick UNUSED, BlobSums *sums, size_t cell)
{
    sums->count[BLOBS_BLOBS] += field->energy[cell] > 0;
    sums->count[BLOBS_EGGS] += field->egg_state[cell] != NO_EGG;
    sums->count[BLOBS_GRASS] += field->grass[cell];
    sums->energy += field->energy[cell];
    sums->generations += field->blob[cell].generation;
    if (cell == 0) {
        sums->ledger = *field->ledger;
        sums->last_death = (int64_t)*field->last_death;
    }
}

enum { LENS_ENERGY, LENS_AGE, LENS_GENERATION, LENS_SYNAPSES };

RULE float blob_trait(const Blobs *field, const View *view, size_t cell)
{
    const Creature *blob = &field->blob[cell];
    if (view->lens - 1 == LENS_ENERGY)
        return field->energy[cell];
    if (view->lens - 1 == LENS_AGE)
        return (float)(view->tick - (uint32_t)blob_birth(field, blob));
    uint32_t synapses = 0;
    for (int i = 0; i < OUTPUTS; i++)
        synapses += count_bits((uint32_t)(blob->brain.excite[i] | blob->brain.inhibit[i]));
    return (float)(view->lens - 1 == LENS_GENERATION ? blob->generation : synapses);
}

/* A blob is darker the hungrier it is, but never as dark as the ground. */
RULE Mark blob_mark(const Blobs *field, const View *view, size_t cell)
{
    const uint32_t dimmest = 90;
    Mark mark = mark_of(BLOBS_BLOBS,
                        dimmest + (BRIGHTEST - dimmest) * field->energy[cell] /
                                      (uint32_t)field->rules.energy_cap,
                        0);
    return view->lens ? view_through_lens(view, mark, blob_trait(field, view, cell)) : mark;
}

/* A cell shows its blob, or else its egg, or else its grass. */
RULE void sample_field(const Blobs *field, const View *view, uint32_t *words, size_t sample)
{
    Patch patch = view_patch(view, sample, field->width, field->height);
    bool plain_crowd = view->kind == VIEW_CROWDS && !view->lens;
    uint32_t count[BLOBS_SPECIES] = {0, 0, 0};
    for (Square square = {0, patch.top}; square.y < patch.bottom; square.y++) {
        for (square.x = patch.left; square.x < patch.right; square.x++) {
            size_t cell = cell_of(field, square);
            bool blob = field->energy[cell] > 0;
            bool egg = field->egg_state[cell] != NO_EGG;
            count[BLOBS_BLOBS] += blob & plain_crowd;
            count[BLOBS_EGGS] += !blob & egg;
            count[BLOBS_GRASS] += !blob & !egg & field->grass[cell];
            if (!plain_crowd && blob)
                view_add(view, words, sample, blob_mark(field, view, cell), 1);
        }
    }
    for (uint32_t kind = 0; kind < BLOBS_SPECIES; kind++) {
        if (count[kind] > 0)
            view_add(view, words, sample, mark_of(kind, kind == BLOBS_GRASS ? 60 : 210, 0),
                     count[kind]);
    }
}
