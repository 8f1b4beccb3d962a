/* Statistics summarised over a range of ticks, for charts. A span keeps each column's minimum and
 * maximum, so no peak is lost when spans merge. */
#pragma once

#include "core/world.h"

typedef struct {
    uint64_t tick; /* of its last report */
    float last[MAX_COLUMNS], low[MAX_COLUMNS], high[MAX_COLUMNS];
} StatsSpan;

StatsSpan stats_span_of(const Report *report);
void stats_span_merge(StatsSpan *into, const StatsSpan *later);

enum { MAX_SPANS = 128 };

/* Holds any number of reports by merging pairs of spans when it is full. Zero it before use. */
typedef struct {
    size_t count;
    StatsSpan span[MAX_SPANS];

    /* Private. */
    uint64_t reports;
    int width_bits; /* a full span holds 2^width_bits reports */
} StatsSpanList;

void stats_span_list_add(StatsSpanList *list, const StatsSpan *span);
void stats_span_list_clear(StatsSpanList *list);
