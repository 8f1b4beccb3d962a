/* Drives a run, and serves its viewers between batches of ticks. A headless job and a run on screen
 * are both this: they differ in who it belongs to. */
#pragma once

#include "server/server.h"

/* Takes over the owner's socket. It leaves the run's record for the caller to finish. */
bool run_loop(Run *run, const LoopOptions *loop_options, Error *error);
