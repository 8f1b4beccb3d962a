/* The plan of a sweep. Its runs are numbered from 0, and any is worked out from its number alone,
 * so a plan of any size takes no time and no memory. */
#pragma once

#include "store/request.h"
#include "study/sweep_axis.h"

enum { MAX_AXES = 8, MAX_RUNS = 1000000000, MAX_REPLICATES = 1000000 };

/* The rows that a run's statistics are averaged over. It is in generations if the run has them, and
 * otherwise in ticks. */
typedef struct {
    enum { WINDOW_LAST_ROW, WINDOW_LAST, WINDOW_BETWEEN } kind;
    uint64_t from, to; /* both count; WINDOW_LAST has its length in `to` */
} Window;

bool window_parse(Window *window, const char *text, Error *error);

typedef struct {
    Directory directory;
    Preset base; /* with a seed; of a fork, with its parent and its first tick */
    Axis axis[MAX_AXES];
    size_t axis_count;
    uint64_t replicates;
    ShortText window; /* as text; empty for the last row */
} Sweep;

void sweep_free(Sweep *sweep);

bool sweep_add_axis(Sweep *sweep, const char *text, Error *error);

/* Whether it is within the limits, and its keys and its window go with its runs. */
bool sweep_check(const Sweep *sweep, Error *error);

/* Whether each key of a sound plan has ticks to act in, and is not overridden. */
bool sweep_check_effect(const Sweep *sweep, Error *error);

uint64_t sweep_combinations(const Sweep *sweep);
uint64_t sweep_runs(const Sweep *sweep);

/* The last axis changes fastest. */
double sweep_value(const Sweep *sweep, uint64_t combination, size_t axis);

uint64_t sweep_seed(const Sweep *sweep, uint64_t run);

/* The folder of a run: its name within the sweep's folder, and its path for a message. */
ShortText sweep_run_name(const Sweep *sweep, uint64_t run);
Path sweep_run_path(const Sweep *sweep, uint64_t run);

/* The checked preset of one run. Free it even on failure. */
bool sweep_preset(const Sweep *sweep, uint64_t run, Preset *preset, Error *error);

/* Such as "over generations 61 to 80". */
ShortText sweep_describe_window(const Sweep *sweep);

/* The ticks of a run whose rows are in a window. */
void window_ticks(Window window, const Preset *preset, uint64_t *first, uint64_t *last);
