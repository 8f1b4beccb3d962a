/* Writes a sweep's result files in plan order, as the runs finish. Only one combination is in
 * memory at a time. The input is what the runs left on disk, so no file can depend on which worker
 * did which run. */
#pragma once

#include "sweep/courses.h"
#include "sweep/output_files.h"
#include "sweep/refine.h"
#include "sweep/summary_table.h"

typedef struct {
    uint64_t written, failed, ended, reached; /* counts of runs */
    uint64_t outside;                         /* runs with no row in the window */
    Error first_failure;
    OutputFiles files;
    RecordFile values; /* each run's RunValues; closed unless there is --control or --refine */

    /* Complete after summary_finish. */
    SummaryTable means, contrasts;
    BoundaryEstimate boundary[MAX_PRINTED_ROWS]; /* of the first curves */

    /* Private. */
    const Sweep *sweep;
    Statistics statistics;
    Estimate estimate[MAX_STATISTICS];
    Courses courses;
} Summary;

/* `printed` chooses the statistics of the tables. Call summary_close even on failure. */
bool summary_open(Summary *summary, const Sweep *sweep, const StatisticChoice *printed,
                  Error *error);

/* Adds the runs before `end`. Stops early at a run that has no result, or after `seconds`. */
bool summary_advance(Summary *summary, uint64_t end, double seconds, Error *error);

/* Once all the runs are added, writes the contrasts and the boundaries, and closes the files. */
bool summary_finish(Summary *summary, Error *error);

/* Closing a zeroed Summary does nothing. */
void summary_close(Summary *summary);
