/* Draws the screen of a sweep: its progress, the table of combinations, and the plot. */
#pragma once

#include "tui/draw/canvas.h"
#include "tui/sweep/sweep_scene.h"

/* Returns the number of combinations that the table has room for. */
int sweep_screen_draw(Canvas *canvas, const SweepScene *scene);
