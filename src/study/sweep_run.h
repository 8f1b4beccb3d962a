/* One run of a sweep, in a run folder of its own. */
#pragma once

#include "study/sweep_plan.h"
#include "study/sweep_result.h"

/* As result_read gives it, for the settings that the plan has now. */
Result sweep_run_result(const Sweep *sweep, uint64_t run);

/* Takes it to its end, or up to a signal, unless it is done or in another process's hands. A run
 * that fails has that as its result; this fails only if the result cannot be written. The
 * request gives the hardware and the checkpoint settings. */
bool sweep_run_execute(const Sweep *sweep, uint64_t run, const Request *request, Error *error);
