/* The colours of the screen and of films, as numbers in xterm's palette of 256. */
#pragma once

#include "tui/draw/canvas.h"

enum { DEFAULT_COLOUR = -1, DARK_BACKGROUND = 233 };

/* `hue` and `shade` are as in a Style. Plain text has DEFAULT_COLOUR. */
int palette_colour(int hue, int shade);

/* Sets the red, green and blue of one of the 256 colours. */
void palette_rgb(int colour, uint8_t rgb[3]);
