/* --refine: adds combinations to a finished grid where a statistic changes fastest.
 *
 * A curve is the combinations that differ only in the refined axis. Each round adds one value to
 * each curve. The choices depend only on the runs' results, so a resumed sweep makes them again. */
#pragma once

#include "sweep/boundary.h"
#include "sweep/plan.h"

/* Checks the sweep's `refine` setting, if it has one. */
bool refine_check(const Sweep *sweep, Error *error);

/* The index of the refined statistic, in a sweep that has passed that check. */
size_t refine_statistic(const Sweep *sweep);

/* The number of combinations that may be added in all; 0 without --refine. */
uint64_t refine_budget(const Sweep *sweep);

bool refine_add_point(Sweep *sweep, RefinedPoint point, Error *error);

/* Adds the combinations of the next round, if the budget allows any. `values` has the RunValues of
 * all the runs so far. */
bool refine_add_round(Sweep *sweep, const RecordFile *values, Error *error);

uint64_t refine_curve_count(const Sweep *sweep);

/* The number of a curve's combination that has the first value of the refined axis. */
uint64_t refine_curve_start(const Sweep *sweep, uint64_t curve);

/* The same number, for the curve that holds a combination. */
uint64_t refine_start_of(const Sweep *sweep, uint64_t combination);

/* Orders two combinations by curve, and then by the refined value. */
int refine_compare(const Sweep *sweep, uint64_t a, uint64_t b);

/* Returns a curve's values of the other axes, as "KEY=VALUE, KEY=VALUE". */
Path refine_curve_name(const Sweep *sweep, uint64_t curve);

/* All the numbers are NAN for a flat curve. */
typedef struct {
    double value, ci_low, ci_high;
    double from, to;           /* the ends of the transition */
    double mean_from, mean_to; /* the statistic at those ends */
    double finest_step;        /* the smallest gap between the values within it */
    TransitionKind kind;
} BoundaryEstimate;

bool refine_find_boundary(const Sweep *sweep, const RecordFile *values, uint64_t curve,
                          BoundaryEstimate *boundary, Error *error);
