/* The statistics of a range of ticks, for charts. A span keeps its extremes, so no peak is lost
 * when spans merge. */
#pragma once

#include "core/world.h"

typedef struct {
    uint64_t tick; /* of its last report */
    float last[MAX_COLUMNS], low[MAX_COLUMNS], high[MAX_COLUMNS];
} Span;

Span span_of(const Report *report);
void span_merge(Span *into, const Span *later);

enum { LIST_SPANS = 128 };

/* Any number of reports in a fixed size. It starts as all zero. */
typedef struct {
    size_t count;
    Span span[LIST_SPANS];

    /* Private. */
    uint64_t reports;
    int width_bits; /* a span holds 2^this reports */
} SpanList;

void span_list_add(SpanList *list, const Span *span);
void span_list_clear(SpanList *list);
