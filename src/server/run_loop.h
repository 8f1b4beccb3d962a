/* The main loop: advances a run, and serves its viewers between batches of ticks. Headless jobs and
 * runs on screen both use it, and differ only in whether a viewer owns the run. */
#pragma once

#include "server/server_state.h"

/* Takes ownership of the owner's socket. The caller must finish the recording afterwards, also
 * that of any twin. `run` is then the twin that was active. */
bool run_loop(Run *run, const LoopOptions *options, Error *error);
