/* The plan of a sweep: a base preset, the axes to vary and the replicates. Runs are numbered from
 * 0, and each is computed from its number alone, so no list of runs is ever built. */
#pragma once

#include "store/run_request.h"
#include "study/sweep_axis.h"

enum { MAX_AXES = 8, MAX_RUNS = 1000000000, MAX_REPLICATES = 1000000 };

/* The rows that a run's statistics are averaged over. The unit is generations if the run has them,
 * and otherwise ticks. */
typedef struct {
    enum { WINDOW_LAST_ROW, WINDOW_LAST, WINDOW_BETWEEN } kind;
    uint64_t from, to; /* inclusive; WINDOW_LAST has its length in `to` */
} Window;

bool window_parse(Window *window, const char *text, Error *error);

typedef struct {
    Directory directory;
    Preset base; /* always has a seed; for a fork, also its parent and first tick */
    Axis axis[MAX_AXES];
    size_t axis_count;
    uint64_t replicates;
    ShortText window; /* as text; empty for the last row */
} Sweep;

void sweep_free(Sweep *sweep);

bool sweep_add_axis(Sweep *sweep, const char *text, Error *error);

/* Checks the number of runs, and that the keys and the window are valid for those runs. */
bool sweep_check(const Sweep *sweep, Error *error);

/* After sweep_check, checks that each key applies before the runs stop and is not overridden. */
bool sweep_check_effect(const Sweep *sweep, Error *error);

uint64_t sweep_combinations(const Sweep *sweep);
uint64_t sweep_runs(const Sweep *sweep);

/* The value of one axis in a combination. The last axis changes fastest. */
double sweep_value(const Sweep *sweep, uint64_t combination, size_t axis);

uint64_t sweep_seed(const Sweep *sweep, uint64_t run);

/* The folder of a run: its name within the sweep's folder, and its path for a message. */
ShortText sweep_run_name(const Sweep *sweep, uint64_t run);
Path sweep_run_path(const Sweep *sweep, uint64_t run);

/* Builds and validates the preset of one run. Free the preset even on failure. */
bool sweep_preset(const Sweep *sweep, uint64_t run, Preset *preset, Error *error);

/* Returns a phrase such as "over generations 61 to 80". */
ShortText sweep_describe_window(const Sweep *sweep);

/* Converts a window to an inclusive range of ticks, for a run of `preset`. */
void window_ticks(Window window, const Preset *preset, uint64_t *first, uint64_t *last);
