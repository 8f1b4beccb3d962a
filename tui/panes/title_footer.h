/* What every screen has around its content, and the help. */
#pragma once

#include "tui/draw/canvas.h"
#include "tui/state/key_bindings.h"

/* Returns what is left of the bar, between the two ends. */
Rect title_draw(Canvas *canvas, Rect bar, const char *left, const char *right);

/* As many of the context's keys as fit. `has` is a set of the WITH_ values. */
void footer_draw(Canvas *canvas, Rect line, KeyContext context, int has);

/* Every key of a world, in two columns; or where those do not fit, in one, less its first
 * `skipped` lines. It takes the rows it uses. */
void key_help_draw(Canvas *canvas, Rect *area, int skipped);

/* If the canvas is too small, says so on it and returns true. */
bool too_small_draw(Canvas *canvas);
