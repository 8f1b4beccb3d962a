/* The panes that only twins have: a label over each world view, and the list of differences. */
#pragma once

#include "server/messages.h"
#include "tui/draw/canvas.h"

void twin_draw_label(Canvas *canvas, Rect line, const World *world, const Frame *frame, Twin twin,
                     bool is_active);

/* Lists the settings in which twins A and B differ, with both values. */
void twin_draw_differences(Canvas *canvas, Rect area, const World *world, const Frame *a,
                           const Frame *b);
