/* Continues a saved run in the background, as a detached `ecotone run`. */
#pragma once

#include "server/server_thread.h"

/* The job is a fresh exec, since neither CUDA nor OpenMP survives a fork. Its messages go to the
 * file `log` in the run folder. */
bool background_start(const RunOutcome *outcome, const Request *request, Error *error);
