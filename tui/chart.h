/* The recent past of a run's statistics, and line charts of it. */
#pragma once

#include "tui/canvas.h"

enum { HISTORY_POINTS = 600 };

/* Once it is full, each new report pushes out the oldest. */
typedef struct {
    Report reports[HISTORY_POINTS];
    size_t added;
} History;

/* A second report for one tick replaces the first. */
void history_add(History *history, const Report *report);

/* `generation_ticks` turns ticks into generations, for a chart that is by generation. */
void chart_draw(Canvas *canvas, Rect area, const World *world, const Chart *chart,
                const History *history, uint64_t generation_ticks);
