/* What every screen has around its content. */
#pragma once

#include "tui/canvas.h"
#include "tui/keys.h"

/* Returns what is left of the bar, between the two ends. */
Rect chrome_title(Canvas *canvas, Rect bar, const char *left, const char *right);

/* As many of the context's keys as fit. */
void chrome_footer(Canvas *canvas, Rect line, Context context);

/* All of the context's keys. */
void chrome_keys(Canvas *canvas, Rect *area, Context context);

/* If the canvas is too small, says so on it and returns true. */
bool chrome_too_small(Canvas *canvas);
