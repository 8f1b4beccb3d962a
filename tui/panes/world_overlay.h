/* Drawn over the world view: the cube, the inspected agent, the cursor, the minimap, the legend. */
#pragma once

#include "tui/state/scene.h"

/* `frame` is either twin's. Only the active one gets the cursor and the inspected agent. */
void world_overlay_draw(Canvas *canvas, Rect pane, const Scene *scene, const Frame *frame);
