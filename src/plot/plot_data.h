/* Reads a run's stats.csv and makes a clean copy for gnuplot. A long run is thinned: its rows are
 * grouped into buckets, and each bucket keeps its first and last row, and the rows with the lowest
 * and the highest value of every column. */
#pragma once

#include "store/stats_reader.h"

#define PLOT_DATA_FILE "data.csv"

typedef struct {
    uint64_t rows; /* in stats.csv */
    uint64_t first_tick, last_tick;
    bool filled[MAX_COLUMNS];                   /* the column has a value in at least one row */
    double low[MAX_COLUMNS], high[MAX_COLUMNS]; /* the range of its values and of 0 */
    bool is_thinned;
    char *csv; /* the clean copy, for the caller to free even on failure */
} PlotData;

/* `complete_through` raises the StatsReader field of that name. */
bool plot_data_read(PlotData *data, const Directory *folder, const World *world,
                    uint64_t complete_through, Error *error);
