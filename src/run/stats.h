/* A run's statistics as CSV. */
#pragma once

#include "run/sim.h"

/* Which ticks have a row, besides the last. */
typedef struct {
    uint64_t every;
    uint64_t first;  /* none before this */
    bool with_first; /* that one has a row, on the cadence or not */
} Cadence;

Cadence stats_cadence(const Preset *preset);
bool stats_row_is_due(const Cadence *cadence, uint64_t tick);

/* A failure to write is left in the stream's error flag. */
void stats_write_header(FILE *csv, const Preset *preset);
bool stats_write_row(FILE *csv, Sim *sim, Error *error);

/* Calls `take` for each whole row near the end of a run folder's stats.csv. */
void stats_read_recent(const char *folder, const World *world,
                       void (*take)(void *context, const Report *row), void *context);
