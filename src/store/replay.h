/* Advances a simulation that nothing records or watches. */
#pragma once

#include "sim/batch_timer.h"
#include "store/run_request.h"

/* Runs to `tick`, or until the world ends. It shows progress toward `stop`, and fails on a signal.
 */
bool replay_to(Sim *sim, uint64_t tick, uint64_t stop, const Request *request, BatchTimer *timer,
               Error *error);

#define REPLAY_BATCH_SECONDS 0.1
