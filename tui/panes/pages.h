/* The two pages that take the place of the panes. */
#pragma once

#include "config/preset.h"
#include "tui/panes/charts.h"

void page_draw_help(Canvas *canvas, Rect area, const Preset *preset, int scrolled);

/* Every column, and a chart of the chosen one. */
void page_draw_statistics(Canvas *canvas, Rect area, const ChartData *record, int chosen);
