/* Writes a canvas to the terminal, no faster than the link can carry it. */
#pragma once

#include "tui/draw/canvas.h"

typedef struct Terminal Terminal;

/* Starts ncurses' colours, and returns how many to use: 0, 8 or 256. */
int output_start_colours(void);

/* Returns the terminal's canvas, cleared and sized to the screen. */
Canvas *terminal_canvas(Terminal *terminal);

/* Writes as much of the canvas as the link can take now, the text panes before the world view.
 * Returns true once everything is written. Until then, call it again after each terminal_wait. */
bool terminal_show(Terminal *terminal);
