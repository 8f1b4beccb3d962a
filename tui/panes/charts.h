/* Charts of a run: statistics over time, one against another, and the spread of a trait. */
#pragma once

#include "server/messages.h"
#include "tui/draw/canvas.h"
#include "tui/state/history.h"

typedef struct {
    const World *world;
    const Frame *frame;
    const History *by_tick, *by_generation;
} ChartData;

void chart_draw(Canvas *canvas, Rect area, const ChartData *record, const Chart *chart);

/* As many of the world's charts as have room, from number `first` on. With a lens, its histogram
 * comes before them. */
void charts_draw(Canvas *canvas, Rect area, const ChartData *record, long first);
