/* Where each pane goes: a pure function of the screen's size and the world's tables. */
#pragma once

#include "tui/draw/canvas.h"

enum { MIN_SCREEN_WIDTH = 48, MIN_SCREEN_HEIGHT = 14 };

/* Panes do not overlap, except that `page` covers everything
 * between the title and the footer. A pane that does not fit has a height of 0. */
typedef struct {
    Rect title, world_view, timeline, status, inspector, statistics, charts, sliders, hint, footer;
    Rect page;
} Panes;

bool layout_fits(int width, int height);

/* The size must pass layout_fits. `inspector_rows` never changes the size of the world view. */
Panes layout_panes(int width, int height, const World *world, int inspector_rows);
