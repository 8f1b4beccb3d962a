/* The rows of a run's stats.csv that its plots show. gnuplot is given a clean copy of them. A long
 * run is thinned: its rows are cut into buckets, and each bucket keeps the rows with the lowest and
 * the highest value of every column. */
#pragma once

#include "store/stats_reader.h"

#define PLOT_DATA_FILE "data.csv"

typedef struct {
    uint64_t rows; /* in stats.csv */
    uint64_t first_tick, last_tick;
    bool filled[MAX_COLUMNS]; /* the column has a value somewhere */
    bool is_thinned;
    char *csv; /* the clean copy, for the caller to free even on failure */
} PlotData;

/* `complete_through` is as for a StatsReader. */
bool plot_data_read(PlotData *data, const Directory *folder, const World *world,
                    uint64_t complete_through, Error *error);
