/* A duel measures coevolution. It samples some generations of a run, and plays the first species of
 * every sample against the second species of every sample. */
#pragma once

#include "store/run_request.h"

enum { MAX_SAMPLES = 50 };

typedef struct {
    const World *world;
    size_t samples;
    uint64_t generation[MAX_SAMPLES];
    double score[MAX_SAMPLES][MAX_SAMPLES]; /* [first species' sample][second's sample] */
} DuelMatrix;

typedef struct {
    DuelMatrix matrix;
    Preset preset; /* for one match: the last sample's parameters, with the request's options */
    uint64_t replicates;
} Duel;

/* The samples are spread evenly over the folder's undamaged checkpoints. A score is the mean of
 * `replicates` matches, and every pair uses the same seeds. Free duel->preset even on failure. */
bool duel_play(Duel *duel, const Directory *folder, const Request *request, size_t samples,
               uint64_t replicates, Error *error);
