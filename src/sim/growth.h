/* Enlarges a simulation's arrays when its population needs more rows. Private to src/sim. */
#pragma once

#include "sim/sim_state.h"

/* Grows the arrays if the world needs more rows for `arrivals` more agents, and sets `grew`. */
bool sim_grow_arrays(Sim *sim, size_t arrivals, bool *grew, Error *error);
