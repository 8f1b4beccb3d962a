/* Feeds a simulation's births and deaths to its Ancestry. */
#pragma once

#include "sim/sim_state.h"

/* Starts to track a run that is not tracked yet. The agents that live now are its founders. In a
 * world with no ancestry, this does nothing. */
bool sim_track(Sim *sim, Error *error);

/* The rest is for the other files of src/sim. */

/* Sizes the log for the state's arrays, and points the rules at it. */
bool tracking_reserve(Sim *sim, Error *error);

/* Brings the logged events to the host, and unless a tick is unfinished, records them. */
bool tracking_collect(Sim *sim, Error *error);

/* Calls ancestry_match, if the run is tracked. */
bool tracking_match(Sim *sim, Error *error);

/* Colours the sprites of a view by founder or by strain. */
bool tracking_colour(Sim *sim, const View *view, Sprite *sprites, Error *error);
