/* The pane of parameter sliders. */
#pragma once

#include "tui/draw/canvas.h"
#include "tui/state/sliders.h"

/* `running` holds the simulation's values, which show the sliders that wait for a restart. */
void sliders_draw(Canvas *canvas, Rect area, const Sliders *sliders, const Params *running);

/* Draws the help line of the chosen slider. */
void sliders_draw_hint(Canvas *canvas, Rect line, const Sliders *sliders, const Params *running);
