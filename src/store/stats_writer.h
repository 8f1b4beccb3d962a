/* Writes a run's statistics, to a run folder's stats.csv or to standard output.
 *
 * A resumed run starts from a checkpoint that may be older than the last row in the file. Its rows
 * are then compared with the recorded ones instead of being written, so the file never shrinks. */
#pragma once

#include "base/append_file.h"
#include "store/stats_reader.h"

#include <xxhash.h>

/* The length and hash of a prefix of stats.csv, as stored in a checkpoint. */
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

/* Continues after the first `bytes` of the folder's stats.csv, and keeps the `recorded` rows that
 * follow. With a NULL folder it writes to standard output. Returns NULL on failure. */
StatsWriter *stats_writer_open(const Directory *folder, const Preset *preset, uint64_t bytes,
                               StatsExtent recorded, Error *error);

/* Drops the rows that were not flushed. The writer may be NULL. */
bool stats_writer_close(StatsWriter *writer, Error *error);

bool stats_writer_has_row(const StatsWriter *writer, uint64_t tick);

/* Fails with STATUS_BAD_INPUT if the row differs from a recorded row other than the last. */
bool stats_writer_add_row(StatsWriter *writer, uint64_t tick, const StatsLine *line, Error *error);

/* The prefix of the file that precedes the row of `tick`, which must be the current tick. */
StatsPrefix stats_writer_prefix(StatsWriter *writer, uint64_t tick);

/* Hashes the first `prefix->bytes` of a folder's stats.csv. The error is STATUS_BAD_INPUT only if
 * the file is missing or shorter than that. */
bool stats_hash_prefix(const Directory *folder, StatsPrefix *prefix, Error *error);
