/* Draws the sliders. */
#pragma once

#include "tui/draw/canvas.h"
#include "tui/state/sliders.h"

/* `running` tells which of them wait for a restart. */
void sliders_draw(Canvas *canvas, Rect area, const Sliders *sliders, const Params *running);

/* One line about the chosen slider. */
void sliders_draw_hint(Canvas *canvas, Rect line, const Sliders *sliders, const Params *running);
