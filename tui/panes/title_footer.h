/* The title bar, the footer of keys, and the notice for a too small terminal. */
#pragma once

#include "tui/draw/canvas.h"
#include "tui/state/key_bindings.h"

/* Returns the unused part of the bar, between the left and right texts. */
Rect title_draw(Canvas *canvas, Rect bar, const char *left, const char *right);

/* Draws as many of the context's keys as fit. `conditions` holds the WITH_ flags that are true. */
void footer_draw(Canvas *canvas, Rect line, KeyContext context, int conditions);

/* Returns a row's label and sets its width. Names of arrow keys are shortened to symbols. */
const char *key_label(const Canvas *canvas, const KeyRow *row, int *width);

/* Draws a notice on a line. A long one grows upward, over the panes. */
void notice_draw(Canvas *canvas, Rect line, const char *text);

/* If the canvas is too small, says so on it and returns true. */
bool too_small_draw(Canvas *canvas);
