/* Where each pane goes: a pure function of the screen's size and the world's tables. */
#pragma once

#include "tui/canvas.h"

enum { LEAST_WIDTH = 48, LEAST_HEIGHT = 14 };

/* Panes do not overlap. One that has no room has no height. */
typedef struct {
    Rect title, field, status, statistics, charts, sliders, hint, footer;
} Panes;

bool layout_fits(int width, int height);

/* Only for a size that fits. */
Panes layout_panes(int width, int height, const World *world);
