/* The whole past of a run's statistics, in bounded memory. */
#pragma once

#include "core/world.h"

enum { HISTORY_SPANS = 512, RECENT_REPORTS = 400 };

/* The reports of a stretch of ticks. Its extremes are kept, so no peak is lost as spans merge. */
typedef struct {
    uint64_t tick; /* of the last */
    float last[MAX_COLUMNS], low[MAX_COLUMNS], high[MAX_COLUMNS];
} Stretch;

typedef struct {
    Stretch span[HISTORY_SPANS];
    size_t count;
    int width_bits; /* a span is 2^this ticks, and doubles whenever they run out */

    float recent[RECENT_REPORTS][MAX_COLUMNS]; /* a ring of the latest, unmerged */
    size_t added;
} History;

/* A report from before the last is dropped, as one is that has been seen before a rewind. */
void history_add(History *history, const Report *report);

/* Drops the spans that reach past a tick; 0 drops all. */
void history_cut(History *history, uint64_t tick);
