/* The whole past of a run's statistics, in bounded memory. */
#pragma once

#include "sim/stats_span.h"

enum { HISTORY_SPANS = 512, RECENT_REPORTS = 400 };

typedef struct {
    StatsSpan span[HISTORY_SPANS];
    size_t count;
    int width_bits; /* a span is 2^this ticks, and doubles whenever they run out */

    float recent[RECENT_REPORTS][MAX_COLUMNS]; /* a ring of the latest, unmerged */
    size_t added;
} History;

/* A span from before the last is dropped, as one is that has been seen before a rewind. */
void history_add(History *history, const StatsSpan *span);

/* Drops the spans that reach past a tick; 0 drops all. */
void history_cut(History *history, uint64_t tick);
