/* Writes runs.csv and summary.csv in the plan's order, as the runs finish. It holds one combination
 * at a time, and reads only what the runs left on disk, so neither file can depend on who ran what.
 */
#pragma once

#include "base/append_file.h"
#include "study/confidence.h"
#include "study/sweep_run.h"

enum { TABLE_ROWS = 20 };

typedef struct {
    uint64_t written, failed, ended; /* runs */
    uint64_t outside;                /* those with no row in the window */
    Error first_failure;

    /* Private. */
    const Sweep *sweep;
    Window window;
    int lock;
    AppendFile runs, summary;
    FILE *discard; /* takes the place of both for a read-only sweep */
    Estimate estimate[MAX_COLUMNS];
    Estimate headline[TABLE_ROWS][MAX_HEADLINES];
} Summary;

/* Only one process may have it open, unless the sweep is read-only and no file is written. Close it
 * even on failure. */
bool summary_open(Summary *summary, const Sweep *sweep, Error *error);

/* Takes in the runs before `end`, up to the first that has no result, or for so many seconds. */
bool summary_advance(Summary *summary, uint64_t end, double seconds, Error *error);

/* Closes the two files, and checks that. */
bool summary_finish(Summary *summary, Error *error);

void summary_close(Summary *summary);

/* The world's headline statistics for the first combinations, for a person to read. */
void summary_print(const Summary *summary, FILE *table);
