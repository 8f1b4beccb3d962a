/* What is drawn over the field: the cube, the subject, the cursor, the map and the legend. */
#pragma once

#include "tui/state/scene.h"

void overlay_draw(Canvas *canvas, Rect pane, const Scene *scene);
