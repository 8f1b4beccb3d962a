/* Makes the parts of a frame that come from the world. */
#pragma once

#include "run/message.h"
#include "run/sim.h"

/* A mark for each sample of a view of VIEW_MARKS or VIEW_CROWDS. */
bool frame_draw(Sim *sim, View view, Mark *marks, uint32_t *densest, Error *error);

/* Takes a frame that has its view and its course, and room for its marks. */
bool frame_fill(Frame *frame, Sim *sim, Error *error);
