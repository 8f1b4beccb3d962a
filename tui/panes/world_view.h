/* Turns a frame's marks into characters. */
#pragma once

#include "server/messages.h"
#include "tui/draw/camera.h"

#define GROUND ((Style){.shade = SHADES / 2})

/* How a mark looks as a character, in the field and in a legend. */
Cell world_view_cell(const Canvas *canvas, const World *world, Sprite sprite);

/* How it looks as a density, where a sample is a whole character. */
Cell world_view_density_cell(const Canvas *canvas, const World *world, Sprite sprite);

/* `trails` has a mark for each sample, or is NULL. */
void world_view_draw(Canvas *canvas, Rect area, const World *world, const Frame *frame,
                     const Sprite *trails);
