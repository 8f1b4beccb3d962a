/* Turns a frame's marks into characters. */
#pragma once

#include "run/message.h"
#include "tui/camera.h"

#define GROUND ((Style){.shade = SHADES / 2})

/* How a mark looks as a character, in the field and in a legend. */
Cell field_cell(const Canvas *canvas, const World *world, Mark mark);

/* How it looks as a density, where a sample is a whole character. */
Cell field_density_cell(const Canvas *canvas, const World *world, Mark mark);

/* `trails` has a mark for each sample, or is NULL. */
void field_draw(Canvas *canvas, Rect area, const World *world, const Frame *frame,
                const Mark *trails);
