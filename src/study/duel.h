/* Plays one side of each sampled generation of a run against the other side of each. */
#pragma once

#include "store/request.h"

enum { MAX_SAMPLES = 50 };

typedef struct {
    const World *world;
    size_t samples;
    uint64_t generation[MAX_SAMPLES];
    double score[MAX_SAMPLES][MAX_SAMPLES]; /* by the first side's sample, then the second's */
} DuelMatrix;

typedef struct {
    DuelMatrix matrix;
    Preset arena; /* one generation, under the parameters of the last sample and the request's */
    uint64_t bouts;
} Duel;

/* The samples are spread evenly over the folder's checkpoints, apart from any that are damaged. A
 * score is the mean of so many bouts, and every pair meets on the same seeds. Free the arena even
 * on failure. */
bool duel_play(Duel *duel, const Directory *folder, const Request *request, size_t samples,
               uint64_t bouts, Error *error);
