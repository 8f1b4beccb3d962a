/* Writes a canvas to the terminal, no faster than the link can carry it. */
#pragma once

#include "tui/draw/canvas.h"

typedef struct Terminal Terminal;

/* Returns 0, 8 or 256. */
int output_start_colours(void);

/* A blank canvas the size of the screen. */
Canvas *terminal_canvas(Terminal *terminal);

/* Writes as much of the canvas as the link will take now, text before field. Returns true once it
 * is all out; until then, call it again after each wait. */
bool terminal_show(Terminal *terminal);
