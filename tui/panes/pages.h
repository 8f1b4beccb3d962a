/* The help page and the statistics page, each of which covers the panes. */
#pragma once

#include "config/preset.h"
#include "tui/panes/charts.h"

void page_draw_help(Canvas *canvas, Rect area, const Preset *preset, int scrolled);

/* How many lines of the help do not fit in the area, which is how far it can scroll. */
int page_help_overflow(Rect area, const Preset *preset);

/* Lists every statistic, and charts the chosen one. */
void page_draw_statistics(Canvas *canvas, Rect area, const ChartData *data, int chosen);
