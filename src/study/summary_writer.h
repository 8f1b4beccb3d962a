/* Writes a sweep's runs.csv and summary.csv in plan order, as the runs finish. Only one combination
 * is in memory at a time. The input is what the runs left on disk, so neither file can depend on
 * which worker did which run. */
#pragma once

#include "base/append_file.h"
#include "study/confidence.h"
#include "study/sweep_run.h"

enum { MAX_PRINTED_ROWS = 20 };

typedef struct {
    uint64_t written, failed, ended; /* counts of runs */
    uint64_t outside;                /* runs with no row in the window */
    Error first_failure;

    /* Private. */
    const Sweep *sweep;
    Window window;
    int lock;
    AppendFile runs, summary;
    FILE *discard; /* a null stream that replaces both files for a read-only sweep */
    Estimate estimate[MAX_COLUMNS];
    Estimate headline[MAX_PRINTED_ROWS][MAX_HEADLINES];
} Summary;

/* Only one process may have a sweep's summary open, unless the sweep is read-only, in which case no
 * file is written. Call summary_close even on failure. */
bool summary_open(Summary *summary, const Sweep *sweep, Error *error);

/* Adds the runs before `end`. Stops early at a run that has no result, or after `seconds`. */
bool summary_advance(Summary *summary, uint64_t end, double seconds, Error *error);

/* Closes both files, and fails if a write to either has failed. */
bool summary_finish(Summary *summary, Error *error);

void summary_close(Summary *summary);

/* Prints a table of the world's headline statistics for the first combinations. */
void summary_print(const Summary *summary, FILE *table);
