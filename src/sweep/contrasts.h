/* Compares each combination of a sweep with its control: the combination that has the values of
 * --control, and is otherwise the same. */
#pragma once

#include "study/confidence.h"
#include "sweep/plan.h"

typedef struct {
    const Sweep *sweep;
    bool is_controlled[MAX_AXES];
    Value value[MAX_AXES];
    IdMap design_rows; /* the first row that has each design_row_id, among the controls */
} Controls;

/* Parses the sweep's `control` setting. Free the result even on failure. */
bool controls_parse(Controls *controls, const Sweep *sweep, Error *error);
void controls_free(Controls *controls);

/* Fails unless every combination of the grid has a control, or the sweep has no such setting. */
bool contrasts_check(const Sweep *sweep, Error *error);

/* Returns the number of a combination's control, which may be its own, or NOT_GIVEN if it has none.
 */
uint64_t controls_find(const Controls *controls, uint64_t combination);

/* Estimates the differences between runs with the same seed, for each statistic. `values` has the
 * RunValues of every run. A pair is left out if either run has no value. */
bool contrasts_estimate(const Sweep *sweep, const RecordFile *values, uint64_t combination,
                        uint64_t control, Estimate differences[MAX_STATISTICS], Error *error);
