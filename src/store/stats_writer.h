/* Writes a run's statistics, to a run folder's stats.csv or to standard output.
 *
 * A resumed run starts from a checkpoint that may be older than the last row in the file. Its rows
 * are then compared with the recorded ones instead of being written, so the file never shrinks. */
#pragma once

#include "base/append_file.h"
#include "store/stats_reader.h"

#include <xxhash.h>

/* The start of a stats.csv, as a checkpoint identifies it. */
typedef struct {
    uint64_t bytes, hash;
} StatsPrefix;

typedef struct {
    AppendFile file;

    /* Private. */
    const Directory *folder;
    StatsExtent recorded;
    FILE *unconfirmed;  /* reads the recorded rows that are still to be compared; or NULL */
    XXH3_state_t *hash; /* of the first `bytes`, which are all the lines before `last_line` */
    uint64_t bytes;
    StatsLine last_line;
    uint64_t last_tick; /* of that line; NOT_GIVEN if it is not a row */
} StatsWriter;

/* Goes on after the first `bytes` of the folder's file, and keeps the `recorded` rows beyond them.
 * With a NULL folder it writes to standard output. Returns NULL on failure. */
StatsWriter *stats_writer_open(const Directory *folder, const Preset *preset, uint64_t bytes,
                               StatsExtent recorded, Error *error);

/* Drops the rows that were not flushed. The writer may be NULL. */
bool stats_writer_close(StatsWriter *writer, Error *error);

bool stats_writer_has_row(const StatsWriter *writer, uint64_t tick);

/* Fails as bad input if the row differs from a recorded one, unless that is the last. */
bool stats_writer_add_row(StatsWriter *writer, uint64_t tick, const StatsLine *line, Error *error);

/* The lines that come before the row of the present tick. */
StatsPrefix stats_writer_prefix(StatsWriter *writer, uint64_t tick);

/* Hashes the first `prefix->bytes` of a folder's file. This fails as bad input only if the file is
 * missing or shorter than that. */
bool stats_hash_prefix(const Directory *folder, StatsPrefix *prefix, Error *error);
