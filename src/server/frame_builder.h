/* Fills in the parts of a frame that come from the simulation. */
#pragma once

#include "server/messages.h"
#include "sim/sim.h"

/* The frame must have its `view` and `playback` set, and room for its sprites. */
bool frame_fill(Frame *frame, Sim *sim, Error *error);
