/* Reads the stats.csv of a run folder. */
#pragma once

#include "base/csv_reader.h"
#include "sim/stats_format.h"

typedef struct {
    Report row; /* the current one */

    /* A last row with no line ending was either saved by an editor or cut short by a kill. It is
     * read only if its tick is at most this one, which the caller may raise. It starts at 0, except
     * in a finished run of a sweep. */
    uint64_t complete_through;

    /* Private. */
    CsvReader *csv;
    const World *world;
    size_t tick_column, column[MAX_COLUMNS];
    uint64_t rows;
} StatsReader;

/* Columns are found by name, in any order. Close the reader even on failure. */
bool stats_reader_open(StatsReader *reader, const Directory *folder, const World *world,
                       Error *error);
void stats_reader_close(StatsReader *reader);

/* Moves to the next row. The ticks must rise. */
CsvStep stats_reader_next(StatsReader *reader, Error *error);

/* The state_hash of the current row. */
bool stats_reader_hash(const StatsReader *reader, uint64_t *hash, Error *error);

/* The last complete row whose tick is at most `latest`. Its tick is 0 if none can be read. */
Report stats_last_row(const Directory *folder, const World *world, uint64_t latest);

/* The complete rows of a stats.csv. All are 0 if it has none. */
typedef struct {
    uint64_t last_tick;
    uint64_t last_row_start, end; /* byte offsets */
} StatsExtent;

/* Checks that a stats.csv has the preset's header and no gaps, so that a run may add to it. A
 * missing or empty file passes. */
bool stats_check_record(const Directory *folder, const Preset *preset, StatsExtent *extent,
                        Error *error);

/* Appends the remedy for a stats.csv that a run cannot add to, and returns false. */
bool stats_refuse_record(const Directory *folder, Error *error);
