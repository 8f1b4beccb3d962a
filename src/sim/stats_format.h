/* The format of a run's statistics: which ticks have a row, and the text of the rows. */
#pragma once

#include "config/preset.h"

#define STATS_FILE "stats.csv"

/* Which ticks have a row, besides the last. */
typedef struct {
    uint64_t every;
    uint64_t first;  /* none before this */
    bool with_first; /* that one has a row, on the cadence or not */
} RowInterval;

RowInterval stats_row_interval(const Preset *preset);

/* The first tick at or after `tick` that has a row. */
uint64_t stats_next_row(const RowInterval *row_interval, uint64_t tick);

/* One line of the CSV, with its newline. */
typedef struct {
    char text[2048];
} StatsLine;

StatsLine stats_format_header(const World *world, bool with_hash);

/* `hash` is NULL unless the statistics have a state_hash column. */
StatsLine stats_format_row(const World *world, const Report *report, const uint64_t *hash);
