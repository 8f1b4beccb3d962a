/* Executes one run of a sweep, in a run folder of its own. */
#pragma once

#include "study/worker_pool.h"
#include "sweep/plan.h"
#include "sweep/result.h"

/* Calls result_read on the run's folder, with the settings that the plan has now. */
Result sweep_run_result(const Sweep *sweep, uint64_t run);

/* Runs to the stop or until a signal, unless the run is finished or another process holds it. A
 * failure of the run is stored as its result; this function fails only if the folder cannot be
 * claimed or the result written. `request` supplies the checkpoint settings. */
bool sweep_run_execute(const Sweep *sweep, uint64_t run, const Request *request, Worker *worker,
                       Error *error);

/* Estimates the size of `count` runs from the sweep's first and last. */
JobSize sweep_job_size(const Sweep *sweep, uint64_t count);
