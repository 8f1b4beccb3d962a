/* The list of keys on the help page. */
#pragma once

#include "tui/draw/canvas.h"

/* The width that the list takes in an area of this width: as many columns as fit. */
int key_help_width(int width);

/* The lines of its longest column. */
int key_help_lines(int width);

/* Draws the list without its first `skipped` lines, and removes the rows that it uses from `area`.
 */
void key_help_draw(Canvas *canvas, Rect *area, int skipped);
