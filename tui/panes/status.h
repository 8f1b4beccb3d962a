/* The panes of numbers, and the legend among them. */
#pragma once

#include "server/messages.h"
#include "tui/draw/canvas.h"

/* The tick, the populations, and what the run is running on. */
void status_draw(Canvas *canvas, Rect area, const World *world, const Frame *frame);

/* The run so far as one line, with its edits and the tick on show. */
void status_draw_timeline(Canvas *canvas, Rect line, const Frame *frame);

/* Every column that is not a population. */
void status_draw_statistics(Canvas *canvas, Rect area, const World *world, const Report *report);
