/* A run's statistics as CSV. */
#pragma once

#include "run/sim.h"

#include <xxhash.h>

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

/* A hash of the start of a run folder's stats.csv, which can be carried further as that grows. */
typedef struct {
    XXH3_state_t *state;
    uint64_t bytes;
} StatsHash;

/* Fails with STATUS_BAD_INPUT only if the file is missing, or shorter than `bytes`. */
bool stats_hash_to(StatsHash *progress, const char *folder, uint64_t bytes, uint64_t *hash,
                   Error *error);
void stats_hash_free(StatsHash *progress);

/* Room for any line. */
enum { STATS_LINE = 2048 };

/* Returns false for the header, or a row that is cut short. */
bool stats_parse_row(char *line, const World *world, Report *row);

/* Calls `take` for whole rows of a run folder's stats.csv, in order: all of them, or of a long file
 * short runs from evenly along it. */
void stats_skim(const char *folder, const World *world,
                void (*take)(void *context, const Report *row), void *context);
