/* The help page and the statistics page, each of which covers the panes. */
#pragma once

#include "config/preset.h"
#include "tui/panes/charts.h"

void page_draw_help(Canvas *canvas, Rect area, const Preset *preset, int scrolled);

/* Lists every statistic, and charts the chosen one. */
void page_draw_statistics(Canvas *canvas, Rect area, const ChartData *data, int chosen);
