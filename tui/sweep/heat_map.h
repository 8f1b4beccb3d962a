/* A heat map of a sweep's statistic over two listed axes, through the chosen combination. */
#pragma once

#include "tui/draw/canvas.h"
#include "tui/sweep/sweep_scene.h"

void heat_map_draw(Canvas *canvas, Rect area, const SweepScene *scene, size_t down, size_t across);
