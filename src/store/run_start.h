/* Starts, resumes, edits or forks a run, as its request's source and --out imply. */
#pragma once

#include "store/request.h"

/* The run records into a folder if it has one, and otherwise not yet. A source folder that is
 * read-only or belongs to a sweep is forked. A folder that is refused is left untouched. So is one
 * that is already past a headless stop: the run then has no simulation. Close the run even on
 * failure. */
bool run_start(Run *run, const Request *request, Error *error);
