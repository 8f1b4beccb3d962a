/* The two pages that take the place of the panes. */
#pragma once

#include "run/preset.h"
#include "tui/chart.h"

void page_draw_help(Canvas *canvas, Rect area, const Preset *preset, int scrolled);

/* Every column, and a chart of the chosen one. */
void page_draw_statistics(Canvas *canvas, Rect area, const Record *record, int chosen);
