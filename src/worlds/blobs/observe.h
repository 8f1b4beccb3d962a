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

/* A cell shows its blob, or else its egg, or else its grass. A character shows whichever of those
 * is commonest in its cells. A blob is darker the hungrier it is, but never as dark as the ground.
 */
RULE void sample_field(const Blobs *field, const View *view, Mark *marks, size_t character)
{
    Patch patch = view_patch(view, character, field->width, field->height);
    uint64_t blobs = 0;
    uint64_t eggs = 0;
    uint64_t grass = 0;
    uint64_t energy = 0;
    for (Square square = {0, patch.top}; square.y < patch.bottom; square.y++) {
        for (square.x = patch.left; square.x < patch.right; square.x++) {
            size_t cell = cell_of(field, square);
            bool blob = field->energy[cell] > 0;
            bool egg = field->egg_state[cell] != NO_EGG;
            blobs += blob;
            eggs += !blob && egg;
            grass += !blob && !egg && field->grass[cell];
            energy += field->energy[cell];
        }
    }
    const uint32_t dimmest = 48;
    const uint32_t fullest = 210;
    if (blobs > 0 && blobs >= MAX(eggs, grass))
        marks[character] = mark_of(BLOBS_BLOBS,
                                   dimmest + (uint32_t)((fullest - dimmest) * energy / blobs /
                                                        (uint32_t)field->rules.energy_cap),
                                   0);
    else if (eggs > 0 && eggs >= grass)
        marks[character] = mark_of(BLOBS_EGGS, fullest, 0);
    else if (grass > 0)
        marks[character] = mark_of(BLOBS_GRASS, BRIGHTEST / 2, 0);
}
