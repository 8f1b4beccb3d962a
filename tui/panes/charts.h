/* Charts of a run: statistics over time, phase plots, and the histogram of a trait. */
#pragma once

#include "server/messages.h"
#include "tui/draw/canvas.h"
#include "tui/state/chart_history.h"

typedef struct {
    const World *world;
    const Frame *frame;
    const History *by_tick, *by_generation;
    const History *other_by_tick, *other_by_generation; /* the inactive twin's, or NULL */
} ChartData;

void chart_draw(Canvas *canvas, Rect area, const ChartData *data, const Chart *chart);

/* Draws as many of the world's charts as fit, starting at index `first` and wrapping around. While
 * agents are coloured by a trait, the trait's histogram has index 0. */
void charts_draw(Canvas *canvas, Rect area, const ChartData *data, long first);
