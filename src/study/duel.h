/* Plays one side of each sampled generation of a run against the other side of each. */
#pragma once

#include "run/request.h"

enum { MAX_SAMPLES = 50 };

typedef struct {
    const World *world;
    size_t samples;
    uint64_t generation[MAX_SAMPLES];
    double score[MAX_SAMPLES][MAX_SAMPLES]; /* by the first side's sample, then the second's */
} Matrix;

/* The samples are spread evenly over the folder's checkpoints. A score is the mean of so many
 * bouts, and every pair meets on the same seeds. */
bool duel_play(Matrix *matrix, const Request *request, size_t samples, uint64_t bouts,
               Error *error);

bool duel_write_csv(const void *matrix, FILE *csv);

/* Saves duel.csv in the folder, and draws it into plots/. */
bool duel_save(const Matrix *matrix, const char *folder, Error *error);
bool duel_draw(const char *folder, const char *format, Error *error);
