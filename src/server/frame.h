/* Makes the parts of a frame that come from the world. */
#pragma once

#include "server/messages.h"
#include "sim/sim.h"

/* Takes a frame that has its view and its course, and room for its marks. */
bool frame_fill(Frame *frame, Sim *sim, Error *error);
