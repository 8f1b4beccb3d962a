/* The CSV files of a sweep's results, and the parts that their rows share. */
#pragma once

#include "base/append_file.h"
#include "study/confidence.h"
#include "sweep/plan.h"

/* Held by the one process that writes these files. */
#define SWEEP_SUMMARY_LOCK ".lock"

typedef enum {
    RUNS_CSV,
    SUMMARY_CSV,
    WINDOWS_CSV,
    COURSES_CSV,
    CONTRASTS_CSV,
    BOUNDARY_CSV,
    OUTPUT_COUNT
} Output;

extern const char *const output_names[OUTPUT_COUNT];

/* Whether the sweep's settings ask for a file. */
bool output_is_wanted(const Sweep *sweep, Output output);

typedef struct {
    bool is_read_only; /* the sweep is, so the rows are discarded */

    /* Private. */
    const Sweep *sweep;
    int lock;
    AppendFile file[OUTPUT_COUNT];
    FILE *discard;
} OutputFiles;

/* Empties the wanted files, and writes their headers. Only one process may have them open, unless
 * the sweep is read-only. Call output_files_close even on failure. */
bool output_files_open(OutputFiles *files, const Sweep *sweep, Error *error);

/* Starts a row with the values of a combination, and returns the stream for the rest of it. A row
 * of BOUNDARY_CSV has no value for the refined axis. */
FILE *output_begin_row(const OutputFiles *files, Output output, const Combination *combination);

/* Writes each number after a comma, with nothing for NAN, and ends the row. */
void output_end_with_numbers(FILE *row, const double *numbers, size_t count);

/* Ends a row with a statistic's name, n, mean, sd and interval. */
void output_end_with_estimate(FILE *row, const char *name, const Estimate *estimate,
                              bool is_proportion);

bool output_files_flush(OutputFiles *files, Error *error);
bool output_files_flush_if_full(OutputFiles *files, Error *error);

/* Fails if a write has failed. Closing them twice, or when zeroed, does nothing. */
bool output_files_close(OutputFiles *files, Error *error);
