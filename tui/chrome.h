/* What every screen has around its content, and the help. */
#pragma once

#include "tui/canvas.h"
#include "tui/keys.h"

/* Returns what is left of the bar, between the two ends. */
Rect chrome_title(Canvas *canvas, Rect bar, const char *left, const char *right);

/* As many of the context's keys as fit. `has` is a set of the WITH_ values. */
void chrome_footer(Canvas *canvas, Rect line, Context context, int has);

/* Every key of a world, in two columns; or where those do not fit, in one, less its first
 * `skipped` lines. It takes the rows it uses. */
void chrome_keys(Canvas *canvas, Rect *area, int skipped);

/* If the canvas is too small, says so on it and returns true. */
bool chrome_too_small(Canvas *canvas);
