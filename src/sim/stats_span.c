#include "sim/stats_span.h"

StatsSpan stats_span_of(const Report *report)
{
    StatsSpan span = {report->tick};
    for (int i = 0; i < MAX_COLUMNS; i++)
        span.last[i] = span.low[i] = span.high[i] = (float)report->value[i];
    return span;
}

/* The comparisons are fminf and fmaxf, written out so that the loop vectorises. */
void stats_span_merge(StatsSpan *into, const StatsSpan *later)
{
    into->tick = later->tick;
    for (int i = 0; i < MAX_COLUMNS; i++) {
        bool is_empty = isnan(into->low[i]);
        into->last[i] = later->last[i];
        into->low[i] = is_empty || later->low[i] < into->low[i] ? later->low[i] : into->low[i];
        into->high[i] = is_empty || later->high[i] > into->high[i] ? later->high[i] : into->high[i];
    }
}

void stats_span_list_add(StatsSpanList *list, const StatsSpan *span)
{
    if (list->reports >> list->width_bits == MAX_SPANS) {
        list->width_bits++;
        list->count /= 2;
        for (size_t i = 0; i < list->count; i++) {
            list->span[i] = list->span[2 * i];
            stats_span_merge(&list->span[i], &list->span[2 * i + 1]);
        }
    }
    if (list->reports++ >> list->width_bits < list->count)
        stats_span_merge(&list->span[list->count - 1], span);
    else
        list->span[list->count++] = *span;
}

void stats_span_list_clear(StatsSpanList *list)
{
    list->count = list->reports = 0;
    list->width_bits = 0;
}
