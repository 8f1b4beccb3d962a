/* Changes a sweep's plan to a larger one. The run folders are renamed to their new numbers, so the
 * folder becomes what a fresh sweep would have made. */
#pragma once

#include "sweep/plan.h"

/* Fails unless `larger` has the same keys as `sweep`, and all of its combinations. Sets `is_same`
 * if it has no others, and has them in the same order. */
bool growth_check(const Sweep *sweep, const Sweep *larger, bool *is_same, Error *error);

/* Stores the larger plan in the sweep's folder. No process may be working in that folder. */
bool growth_apply(const Sweep *sweep, const Sweep *larger, Error *error);

/* Completes a growth_apply that was interrupted, if there is one. Call it before reading a plan. */
bool growth_finish(const Directory *folder, Error *error);
