/* The status, timeline and statistics panes. */
#pragma once

#include "server/messages.h"
#include "tui/draw/canvas.h"

/* The rows that status_draw needs. If that is over `available`, it leaves out up to two, which have
 * the hardware and the speed. */
int status_rows_needed(const World *world, int width, int available);

/* Draws the tick, each species' glyph and population, the speed, the seed and the hardware. */
void status_draw(Canvas *canvas, Rect area, const World *world, const Frame *frame);

/* Draws the run so far as one line, and marks its edits and the current tick. */
void status_draw_timeline(Canvas *canvas, Rect line, const Frame *frame);

/* Draws every statistic that is not a population. */
void status_draw_statistics(Canvas *canvas, Rect area, const World *world, const Report *report);
