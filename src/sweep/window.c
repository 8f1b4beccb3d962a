#include "sweep/window.h"

#include <inttypes.h>

bool window_parse(Window *window, const char *text, Error *error)
{
    *window = (Window){.to = MAX_TICK};
    if (!*text || text_same_name(text, "last"))
        return true;
    ShortText copy = text_format("%s", text);
    char *to = copy.text;
    char *from = strsep(&to, ":");
    window->kind = to ? WINDOW_BETWEEN : WINDOW_LAST;
    if (!to)
        return text_to_count(from, 1, MAX_TICK, &window->to, error) ||
               error_at(error, "expected N, or FROM:TO");
    return (!*from || text_to_count(from, 0, MAX_TICK, &window->from, error)) &&
           (!*to || text_to_count(to, window->from, MAX_TICK, &window->to, error));
}

void window_ticks(Window window, const Preset *preset, uint64_t *first, uint64_t *last)
{
    uint64_t unit = MAX(world_plan(preset->world, &preset->params).generation_ticks, 1);
    uint64_t stop = preset_headless_stop(preset);
    uint64_t span = MIN(window.to, MAX_TICK / unit) * unit;
    uint64_t before = MIN(window.from, MAX_TICK / unit) * unit;
    *first = window.kind == WINDOW_LAST ? stop + 1 - MIN(span, stop + 1)
             : before > 0               ? before - unit + 1
                                        : 0;
    *last = window.kind == WINDOW_LAST ? stop : span;
}

ShortText window_describe(const char *text, const Preset *preset)
{
    Error error;
    Window window;
    window_parse(&window, text, &error);
    uint64_t length = world_plan(preset->world, &preset->params).generation_ticks;
    const char *unit = length ? "generations" : "ticks";
    uint64_t end = preset_headless_stop(preset) / MAX(length, 1);
    if (window.kind == WINDOW_LAST)
        return text_format("over the last %" PRIu64 " %s", MIN(window.to, end), unit);
    if (window.kind == WINDOW_BETWEEN)
        return text_format(window.to > end ? "over %s %" PRIu64 " on"
                                           : "over %s %" PRIu64 " to %" PRIu64,
                           unit, window.from, window.to);
    return (ShortText){"at the end"};
}

bool window_check(const char *text, const Preset *preset, Error *error)
{
    Window window;
    uint64_t first = 0;
    uint64_t last = 0;
    if (!window_parse(&window, text, error))
        return false;
    window_ticks(window, preset, &first, &last);
    uint64_t unit = world_plan(preset->world, &preset->params).generation_ticks;
    uint64_t stop = preset_headless_stop(preset);
    if (first <= stop && last >= preset->first_tick)
        return true;
    return error_input(error, "%s is outside these runs, which go from %s %" PRIu64 " to %" PRIu64,
                       text, unit ? "generation" : "tick",
                       unit ? preset->first_tick / unit + 1 : preset->first_tick,
                       stop / MAX(unit, 1));
}
