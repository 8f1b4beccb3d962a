/* Where each pane goes: a pure function of the screen's size and the world's tables. */
#pragma once

#include "tui/draw/canvas.h"

enum { MIN_SCREEN_WIDTH = 48, MIN_SCREEN_HEIGHT = 14 };

/* Panes do not overlap, except that `page` covers everything
 * between the title and the footer. A pane that does not fit has a height of 0. */
typedef struct {
    Rect title, world_view, timeline, status, inspector, statistics, charts, sliders, hint, footer;
    Rect page;

    /* Only twins have these. `world_view` is the active twin's. The other's has the same size, or
     * is empty if there is room for only one. */
    Rect label, other_label, other_view, differences;
} Panes;

bool layout_fits(int width, int height);

/* The size must pass layout_fits. `inspector_rows` never changes the size of the world view. */
Panes layout_panes(int width, int height, const World *world, int inspector_rows);

/* Like layout_panes, for twins: A on the left of B, or above it. */
Panes layout_twin_panes(int width, int height, const World *world, int inspector_rows,
                        bool second_is_active);
