/* The world view: the pane that turns a frame's sprites into characters. */
#pragma once

#include "server/messages.h"
#include "tui/draw/camera.h"

#define BACKGROUND ((Style){.shade = SHADES / 2})

/* The hue and the shade of a sprite. */
Style world_view_style(const World *world, Sprite sprite);

/* Returns a sprite as one character, for the world view or a legend. */
Cell world_view_cell(const Canvas *canvas, const World *world, Sprite sprite);

/* Returns a sprite as a density, for when a sample takes a whole character. */
Cell world_view_density_cell(const Canvas *canvas, const World *world, Sprite sprite);

/* `trails` has a sprite for each sample, or is NULL. */
void world_view_draw(Canvas *canvas, Rect area, const World *world, const Frame *frame,
                     const Sprite *trails);
