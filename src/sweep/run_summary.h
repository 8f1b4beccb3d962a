/* Reduces the stats.csv of one finished run to what the sweep's files need. */
#pragma once

#include "sweep/courses.h"
#include "sweep/result.h"

typedef struct {
    RunValues values;   /* the means over the window, however many rows that spans */
    StatsLine last_row; /* with its newline */
    bool is_outside;    /* it has no row in the window */
} RunSummary;

/* A failed run has no values and an empty row. Each row also goes to `courses`, unless it is NULL.
 */
bool run_summary_read(RunSummary *summary, const Sweep *sweep, uint64_t run, ResultKind result,
                      Courses *courses, Error *error);
