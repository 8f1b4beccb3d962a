/* Reads a sweep's summary.csv for its plots, and checks that it belongs to the sweep's plan. */
#pragma once

#include "study/sweep_plan.h"

typedef struct {
    double least[MAX_COLUMNS], most[MAX_COLUMNS]; /* of the means; NAN if there are none */
    bool has_interval[MAX_COLUMNS];
    char *csv; /* a clean copy for gnuplot, for the caller to free even on failure */
} SummaryData;

bool summary_read(SummaryData *data, const Sweep *sweep, Error *error);
