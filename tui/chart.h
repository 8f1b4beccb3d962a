/* Charts of a run: statistics over time, one against another, and the spread of a trait. */
#pragma once

#include "run/message.h"
#include "tui/canvas.h"
#include "tui/history.h"

typedef struct {
    const World *world;
    const Frame *frame;
    const History *by_tick, *by_generation;
} Record;

void chart_draw(Canvas *canvas, Rect area, const Record *record, const Chart *chart);

/* As many of the world's charts as have room, from number `first` on. With a lens, its histogram
 * comes before them. */
void charts_draw(Canvas *canvas, Rect area, const Record *record, long first);
