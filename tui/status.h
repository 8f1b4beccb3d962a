/* The panes of numbers, and the legend among them. */
#pragma once

#include "run/message.h"
#include "tui/canvas.h"

/* How a mark looks, in the field and in the legend. */
Cell status_cell(const Canvas *canvas, const World *world, Mark mark);

/* The tick, the populations, and what the run is running on. */
void status_draw(Canvas *canvas, Rect area, const World *world, const Frame *frame);

/* Every column that is not a population. */
void status_draw_statistics(Canvas *canvas, Rect area, const World *world, const Report *report);
