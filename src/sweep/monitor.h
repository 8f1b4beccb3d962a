/* Follows the results of a sweep that other processes may be running. It writes nothing.
 *
 * The runs that the sweep has already listed in runs.csv are read from there, which is quick. The
 * others are read from their folders as they finish. Reading is done in short steps. */
#pragma once

#include "base/csv_reader.h"
#include "study/confidence.h"
#include "sweep/plan.h"
#include "sweep/result.h"

#include <dirent.h>

enum { MAX_LISTED_FAILURES = 10 };

typedef struct {
    Sweep sweep;
    Statistics statistics;
    bool is_running;
    bool has_read_all;                        /* every result has been looked for at least once */
    uint64_t done, failed;                    /* `done` counts the failed runs too */
    uint64_t failed_run[MAX_LISTED_FAILURES]; /* the lowest numbers, in order */

    /* Private. */
    uint8_t *state;     /* for each run */
    Estimate *estimate; /* for each statistic of each combination; NULL unless they are wanted */
    CsvReader *csv;
    size_t status_column, tick_column, column[MAX_COLUMNS];
    uint64_t rows_read;
    DIR *listing;
    struct timespec plan_changed, since;
    uint64_t recent; /* the runs that have finished since the sweep was last started */
    double recent_seconds;
} Monitor;

/* Close it even on failure. */
bool monitor_open(Monitor *monitor, const char *path, bool with_estimates, Error *error);
void monitor_close(Monitor *monitor);

/* Reads for about `seconds`, and returns true if that finishes a pass over all the runs. */
bool monitor_step(Monitor *monitor, double seconds);

/* Whether the plan has changed or the sweep has been started again, so that it must be reopened. */
bool monitor_is_stale(const Monitor *monitor);

/* The number of runs that the sweep will have, with those that --refine may still add. */
uint64_t monitor_total(const Monitor *monitor);

/* Returns a phrase such as "running, 0:01:40 left", "finished" or "stopped". */
ShortText monitor_state(const Monitor *monitor);

ResultKind monitor_result(const Monitor *monitor, uint64_t run);

static inline const Estimate *monitor_estimate(const Monitor *monitor, uint64_t combination,
                                               size_t statistic)
{
    return &monitor->estimate[combination * monitor->statistics.count + statistic];
}
