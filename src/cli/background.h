/* Hands a saved run to a headless job. */
#pragma once

#include "server/server_thread.h"

/* The job is a new process, since neither CUDA nor OpenMP survives a fork. Its messages go to the
 * file `log` in the folder. */
bool background_start(const RunOutcome *outcome, const Request *request, Error *error);
