/* The legend under a world in a film: the populations, and what any other colours mean. */
#pragma once

#include "server/messages.h"
#include "tui/film/image.h"

enum { FILM_TEXT_COLOUR = 254 };

/* Returns the lines that it takes, which are the same at every tick. With no image, it only counts.
 */
int film_legend_draw(Image *image, Rect area, int scale, const World *world, const Frame *frame);
