#include "sim/stats_format.h"

#include <inttypes.h>

RowInterval stats_row_interval(const Preset *preset)
{
    uint64_t generation_ticks = world_plan(preset->world, &preset->params).generation_ticks;
    if (preset->every == NOT_GIVEN && generation_ticks > 0)
        return (RowInterval){generation_ticks, MAX(preset->first_tick, 1), false};
    return (RowInterval){preset->every == NOT_GIVEN ? 1 : preset->every, preset->first_tick, true};
}

uint64_t stats_next_row(const RowInterval *interval, uint64_t tick)
{
    if (tick <= interval->first && interval->with_first)
        return interval->first;
    return (MAX(tick, interval->first) + interval->every - 1) / interval->every * interval->every;
}

/* A line has room for MAX_COLUMNS names or numbers, none of which is longer than a ShortText. */
_Static_assert(sizeof(StatsLine) > (MAX_COLUMNS + 2) * sizeof(ShortText), "a line must hold a row");

StatsLine stats_format_header(const World *world, bool with_hash)
{
    StatsLine line;
    char *end = stpcpy(line.text, "tick");
    for (size_t i = 0; i < world->columns.count; i++)
        end += sprintf(end, ",%.47s", world->columns.row[i].name);
    stpcpy(end, with_hash ? ",state_hash\n" : "\n");
    return line;
}

StatsLine stats_format_row(const World *world, const Report *report, const uint64_t *hash)
{
    StatsLine line;
    char *end = line.text + sprintf(line.text, "%" PRIu64, report->tick);
    for (size_t i = 0; i < world->columns.count; i++) {
        if (isnan(report->value[i]))
            *end++ = ',';
        else if (world->columns.row[i].type == COLUMN_COUNT)
            end += sprintf(end, ",%" PRId64, (int64_t)report->value[i]);
        else
            end += sprintf(end, ",%.*g", COLUMN_DIGITS, report->value[i]);
    }
    if (hash)
        end += sprintf(end, ",%016" PRIx64, *hash);
    stpcpy(end, "\n");
    return line;
}
