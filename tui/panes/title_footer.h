/* The title bar, the footer of keys, the key help, and the notice for a too small terminal. */
#pragma once

#include "tui/draw/canvas.h"
#include "tui/state/key_bindings.h"

/* Returns the unused part of the bar, between the left and right texts. */
Rect title_draw(Canvas *canvas, Rect bar, const char *left, const char *right);

/* Draws as many of the context's keys as fit. `conditions` holds the WITH_ flags that are true. */
void footer_draw(Canvas *canvas, Rect line, KeyContext context, int conditions);

/* Lists the viewer's keys in two columns. If two do not fit, lists them in one, without the first
 * `skipped` lines. Removes the rows that it uses from `area`. */
void key_help_draw(Canvas *canvas, Rect *area, int skipped);

/* If the canvas is too small, says so on it and returns true. */
bool too_small_draw(Canvas *canvas);
