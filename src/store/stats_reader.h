/* Reads the stats.csv of a run folder. */
#pragma once

#include "base/csv_reader.h"
#include "sim/stats_format.h"

typedef struct {
    Report row; /* the current row */

    /* A last row without a line ending was either saved by an editor or truncated by a kill. It is
     * read only if its tick is at most this limit, which the caller may raise. The limit starts at
     * 0 (never read), or at MAX_TICK in a finished run of a sweep. */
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

/* Reads the next row into reader->row. Ticks that do not increase are an error. */
CsvStep stats_reader_next(StatsReader *reader, Error *error);

/* Reads the state_hash column of the current row. */
bool stats_reader_hash(const StatsReader *reader, uint64_t *hash, Error *error);

/* The last complete row whose tick is at most `latest`. Its tick is 0 if none can be read. */
Report stats_last_row(const Directory *folder, const World *world, uint64_t latest);

/* Where the complete rows of a stats.csv end. All members are 0 if it has no such rows. */
typedef struct {
    uint64_t last_tick;
    uint64_t last_row_start, end; /* byte offsets */
} StatsExtent;

/* Checks that stats.csv has the preset's header and no gaps, so that a run may append to it. A
 * missing or empty file passes. */
bool stats_check_file(const Directory *folder, const Preset *preset, StatsExtent *extent,
                      Error *error);

/* Extends `error` with advice for a stats.csv that a run cannot append to. Returns false. */
bool stats_error_edited(const Directory *folder, Error *error);
