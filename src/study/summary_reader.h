/* Reads a sweep's summary.csv for its plots, and checks that it belongs to the sweep's plan. */
#pragma once

#include "study/sweep_plan.h"

typedef struct {
    double min[MAX_COLUMNS], max[MAX_COLUMNS]; /* of each statistic's means; NAN if it has none */
    bool has_interval[MAX_COLUMNS];
    char *csv; /* a normalised copy for gnuplot; the caller frees it, even on failure */
} SummaryData;

bool summary_read(SummaryData *data, const Sweep *sweep, Error *error);
