/* The plan of a sweep: a base preset, the axes to vary and the replicates.
 *
 * The grid pairs each row of the design or sample, if there is one, with every combination of the
 * listed values. The row changes slowest, and the last list fastest. The combinations that --refine
 * adds come after the grid. Runs are numbered from 0, and each is computed from its number alone,
 * so no list of runs is ever built. */
#pragma once

#include "base/record_file.h"
#include "plot/statistics.h"
#include "store/run_request.h"
#include "sweep/axis.h"
#include "sweep/window.h"

enum { MAX_AXES = 64, MAX_RUNS = 1000000000, MAX_REPLICATES = 1000000 };

/* A combination that is one of the grid's, but for the value of the refined axis. */
typedef struct {
    uint64_t combination;
    double value;
} RefinedPoint;

/* The settings that may change whenever a sweep is resumed, since they change no run's results. */
typedef struct {
    ShortText window;     /* empty for the last row */
    char control[1024];   /* each KEY=VALUE, followed by a newline */
    ShortText refine;     /* a statistic, or empty */
    uint64_t refine_runs; /* 0 for the default */
    bool keeps_checkpoints;
} SweepSettings;

typedef struct {
    Directory directory;
    Preset base;         /* always has a seed; for a fork, also its parent and first tick */
    Axis axis[MAX_AXES]; /* a design's columns come first */
    size_t axis_count;
    RecordFile design;    /* a Value for each column of each row; closed if there is no design */
    uint64_t design_rows; /* or 0 */
    uint64_t sample;      /* the size of the Latin hypercube, or 0 */
    uint64_t replicates;
    SweepSettings settings;
    RefinedPoint *refined;
    size_t refined_count;

    int work_lock; /* see sweep_open; 0 if it is not held */
} Sweep;

void sweep_free(Sweep *sweep);

/* Returns a zeroed axis at the end of the list, or NULL if there are too many. */
Axis *sweep_add_axis(Sweep *sweep, Error *error);
bool sweep_add_vary(Sweep *sweep, const char *text, Error *error);

/* The rows of the design or the sample; 1 if there is neither. */
uint64_t sweep_rows(const Sweep *sweep);

uint64_t sweep_grid_size(const Sweep *sweep);
uint64_t sweep_combinations(const Sweep *sweep); /* those of the grid, and the refined ones */
uint64_t sweep_runs(const Sweep *sweep);

/* How much the number of a combination grows with one step along a listed axis, and the position on
 * that axis of one of the grid's combinations. */
uint64_t sweep_stride(const Sweep *sweep, size_t axis);
size_t sweep_position(const Sweep *sweep, uint64_t combination, size_t axis);

/* Lists the axes that have several values, and returns their number. */
size_t sweep_varied_axes(const Sweep *sweep, size_t varied[MAX_AXES]);

/* Whether the sweep is every combination of some lists, and nothing else. */
static inline bool sweep_is_grid(const Sweep *sweep)
{
    return !sweep->design_rows && !sweep->sample && sweep->refined_count == 0;
}

/* The axis that --refine divides: the last list of several numbers. MAX_AXES if there is none. */
size_t sweep_refined_axis(const Sweep *sweep);

typedef struct {
    Value value[MAX_AXES];
} Combination;

Combination sweep_combination(const Sweep *sweep, uint64_t number);

uint64_t sweep_seed(const Sweep *sweep, uint64_t run);

/* The folder of a run: its name within the sweep's folder, and its path for a message. */
ShortText sweep_run_name(const Sweep *sweep, uint64_t run);
Path sweep_run_path(const Sweep *sweep, uint64_t run);

/* Builds and validates the preset of one run. Free the preset even on failure. */
bool sweep_preset(const Sweep *sweep, uint64_t run, Preset *preset, Error *error);

/* A sweep's statistics are its world's columns. With `until` it has two more, at these offsets. */
enum { EVENT_REACHED, EVENT_TICK };

Statistics sweep_statistics(const Sweep *sweep);

static inline bool sweep_is_proportion(const Sweep *sweep, size_t statistic)
{
    return statistic == sweep->base.world->columns.count + EVENT_REACHED;
}

/* What one run adds to the summary: a value or NAN for each statistic. */
typedef struct {
    double value[MAX_STATISTICS];
} RunValues;
