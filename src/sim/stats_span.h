/* The statistics of a range of ticks, for charts. A span keeps its extremes, so no peak is lost
 * when spans merge. */
#pragma once

#include "core/world.h"

typedef struct {
    uint64_t tick; /* of its last report */
    float last[MAX_COLUMNS], low[MAX_COLUMNS], high[MAX_COLUMNS];
} StatsSpan;

StatsSpan stats_span_of(const Report *report);
void stats_span_merge(StatsSpan *into, const StatsSpan *later);

enum { LIST_SPANS = 128 };

/* Any number of reports in a fixed size. It starts as all zero. */
typedef struct {
    size_t count;
    StatsSpan span[LIST_SPANS];

    /* Private. */
    uint64_t reports;
    int width_bits; /* a span holds 2^this reports */
} StatsSpanList;

void stats_span_list_add(StatsSpanList *list, const StatsSpan *span);
void stats_span_list_clear(StatsSpanList *list);
