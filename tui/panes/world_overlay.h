/* Drawn over the world view: the cube, the inspected agent, the cursor, the minimap, the legend. */
#pragma once

#include "tui/state/scene.h"

void world_overlay_draw(Canvas *canvas, Rect pane, const Scene *scene);
