/* The format of a run's statistics: which ticks have a row, and the text of the rows. */
#pragma once

#include "config/preset.h"

#define STATS_FILE "stats.csv"

/* Which ticks have a row. A run's last tick always has one too. */
typedef struct {
    uint64_t every;
    uint64_t first;  /* no earlier tick has a row */
    bool with_first; /* `first` has a row even if it is not a multiple of `every` */
} RowInterval;

RowInterval stats_row_interval(const Preset *preset);

/* The first tick at or after `tick` that has a row. */
uint64_t stats_next_row(const RowInterval *interval, uint64_t tick);

/* One line of the CSV, with its newline. */
typedef struct {
    char text[2048];
} StatsLine;

StatsLine stats_format_header(const World *world, bool with_hash);

/* `hash` is NULL unless the statistics have a state_hash column. */
StatsLine stats_format_row(const World *world, const Report *report, const uint64_t *hash);
