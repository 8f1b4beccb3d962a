#include "tui/state/chart_history.h"

static void append(History *history, const StatsSpan *span)
{
    size_t count = history->count;
    int bits = history->width_bits;
    if (count > 0 && history->span[count - 1].tick >> bits == span->tick >> bits)
        stats_span_merge(&history->span[count - 1], span);
    else
        history->span[history->count++] = *span;
}

static void double_span_width(History *history)
{
    size_t count = history->count;
    history->width_bits++;
    history->count = 0;
    for (size_t i = 0; i < count; i++) {
        StatsSpan span = history->span[i];
        append(history, &span);
    }
}

void history_add(History *history, const StatsSpan *span)
{
    uint64_t last = history->count ? history->span[history->count - 1].tick : 0;
    if (span->tick < last)
        return;
    history->added -= history->added > 0 && span->tick == last;
    memcpy(history->recent[history->added++ % RECENT_REPORTS], span->last, sizeof span->last);
    append(history, span);
    while (history->count == HISTORY_SPANS)
        double_span_width(history);
}

void history_cut(History *history, uint64_t tick)
{
    while (history->count > 0 && (history->span[history->count - 1].tick > tick || tick == 0))
        history->count--;
    history->width_bits = history->count ? history->width_bits : 0;
    history->added = 0;
}
