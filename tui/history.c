#include "tui/history.h"

static void merge(Stretch *into, const Stretch *later)
{
    into->tick = later->tick;
    for (int i = 0; i < MAX_COLUMNS; i++) {
        into->last[i] = later->last[i];
        into->low[i] = fminf(into->low[i], later->low[i]);
        into->high[i] = fmaxf(into->high[i], later->high[i]);
    }
}

static void append(History *history, const Stretch *stretch)
{
    size_t count = history->count;
    int bits = history->width_bits;
    if (count > 0 && history->span[count - 1].tick >> bits == stretch->tick >> bits)
        merge(&history->span[count - 1], stretch);
    else
        history->span[history->count++] = *stretch;
}

static void widen(History *history)
{
    size_t count = history->count;
    history->width_bits++;
    history->count = 0;
    for (size_t i = 0; i < count; i++) {
        Stretch stretch = history->span[i];
        append(history, &stretch);
    }
}

void history_add(History *history, const Report *report)
{
    uint64_t last = history->count ? history->span[history->count - 1].tick : 0;
    if (report->tick < last)
        return;
    history->added -= history->added > 0 && report->tick == last;
    float *recent = history->recent[history->added++ % RECENT_REPORTS];
    Stretch stretch = {report->tick};
    for (int i = 0; i < MAX_COLUMNS; i++)
        recent[i] = stretch.last[i] = stretch.low[i] = stretch.high[i] = (float)report->value[i];
    append(history, &stretch);
    while (history->count == HISTORY_SPANS)
        widen(history);
}

void history_cut(History *history, uint64_t tick)
{
    while (history->count > 0 && (history->span[history->count - 1].tick > tick || tick == 0))
        history->count--;
    history->width_bits = history->count ? history->width_bits : 0;
    history->added = 0;
}
