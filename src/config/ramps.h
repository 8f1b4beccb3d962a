/* The ramps that are in progress while a schedule's edits are applied in order. */
#pragma once

#include "config/schedule.h"

/* Zero `count` before use. A parameter has at most one ramp. */
typedef struct {
    size_t count;
    Edit ramp[MAX_PARAMS];
} Ramps;

/* The value that a ramp gives at a tick, which must not be before its first. */
double ramp_value(const Edit *ramp, uint64_t tick);

/* Sets the ramped parameters to their values at `tick`, and drops the ramps that end by then. Call
 * it before the edits of that tick are applied. */
void ramps_advance(Ramps *ramps, uint64_t tick, Params *params);

/* Applies an edit that sets or ramps a parameter, and ignores any other. The edit ends an earlier
 * ramp of its parameter. */
void ramps_apply(Ramps *ramps, const Edit *edit, Params *params);

bool ramps_include(const Ramps *ramps, const Param *param);

/* Like ramps_advance, and checks that the parameters go together at every tick before `tick`. On
 * failure `line` is where one of the ramps was given. */
bool ramps_check_before(Ramps *ramps, uint64_t tick, const World *world, Params *params, int *line,
                        Error *error);
