/* The data of a Muller plot: the share of each clade over time, nested in the clade that it arose
 * in.
 *
 * The founders start the first clades. Whenever one clade holds over half of its species, each of
 * its living members starts a new clade inside it, so the plot goes on showing sweeps. */
#pragma once

#include "sim/ancestry.h"

#include <stdio.h>

typedef struct {
    size_t kind;

    /* Private. Clade 0 is the root, which holds everything that is too rare to draw. */
    struct Clade {
        uint32_t parent, count;
        int strain;
    } * clade;
    size_t clades, clade_capacity;
    struct Share {
        uint64_t tick;
        uint32_t clade;
        float share; /* without the clades inside it that are recorded too */
    } * share;
    size_t shares, share_capacity;
} Muller;

bool muller_sample(Muller *muller, const Ancestry *ancestry, uint64_t tick, Error *error);

/* A FileWriter of `clade,tick,low,high,strain`, with a blank line after each clade. The strain is
 * its index, or -1. A clade's band covers those inside it, which come later in the file. */
bool muller_put_bands(const void *muller, FILE *csv);

void muller_free(Muller *muller);
