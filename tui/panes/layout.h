/* Where each pane goes: a pure function of the screen's size and the world's tables. */
#pragma once

#include "tui/draw/canvas.h"

enum { LEAST_WIDTH = 48, LEAST_HEIGHT = 14 };

/* Panes do not overlap, apart from the page, which covers all between the title and the footer. One
 * that has no room has no height. */
typedef struct {
    Rect title, field, timeline, status, inspector, statistics, charts, sliders, hint, footer;
    Rect page;
} Panes;

bool layout_fits(int width, int height);

/* Only for a size that fits. The field does not depend on the rows that the inspector wants. */
Panes layout_panes(int width, int height, const World *world, int inspector_rows);
