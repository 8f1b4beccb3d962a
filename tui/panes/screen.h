/* Draws the whole screen of a running world, pane by pane. */
#pragma once

#include "tui/panes/layout.h"
#include "tui/state/scene.h"

/* The size must pass layout_fits. */
Panes screen_layout(const Scene *scene, int width, int height);

void screen_draw(Canvas *canvas, const Scene *scene);
