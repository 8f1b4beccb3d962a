/* The statistics of a whole run for the charts, in bounded memory. */
#pragma once

#include "sim/stats_span.h"

enum { HISTORY_SPANS = 512, RECENT_REPORTS = 400 };

typedef struct {
    StatsSpan span[HISTORY_SPANS];
    size_t count;
    int width_bits; /* a span covers 2^width_bits ticks; this grows whenever the array fills */

    float recent[RECENT_REPORTS][MAX_COLUMNS]; /* a ring buffer of the latest reports, unmerged */
    size_t added;
} History;

/* Ignores a span older than the last one, since a replay after a rewind repeats known ticks. */
void history_add(History *history, const StatsSpan *span);

/* Drops the spans that end after `tick`. A tick of 0 drops them all. */
void history_cut(History *history, uint64_t tick);
