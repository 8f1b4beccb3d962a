/* Starts, resumes, edits or forks a run, depending on the request's source and --out. */
#pragma once

#include "store/run_request.h"

/* A run with a folder starts recording there; any other run is not recorded yet. A source folder
 * that is read-only or belongs to a sweep is forked. A folder is left unchanged if it is refused,
 * or if it is already past the headless stop; the latter succeeds with a NULL run->sim. Call
 * run_close even on failure. */
bool run_start(Run *run, const Request *request, Error *error);
