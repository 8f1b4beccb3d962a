/* --versus: starts a twin of a simulation that has just been opened. */
#pragma once

#include "store/run_request.h"

/* The twin has the request's `versus` assignments as well. They apply as --set does: from the start
 * if `now` is 0, and otherwise from tick `now`, which the simulation must not have passed. */
Sim *versus_open(Sim *sim, const Request *request, uint64_t now, Error *error);
