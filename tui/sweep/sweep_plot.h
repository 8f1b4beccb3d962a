/* The plot on a sweep's screen. A grid is shown as a heat map of its last two axes, or as a curve
 * along one axis, in both cases through the chosen combination. Any other sweep is a scatter plot.
 */
#pragma once

#include "tui/draw/canvas.h"
#include "tui/sweep/sweep_scene.h"

void sweep_plot_draw(Canvas *canvas, Rect area, const SweepScene *scene);
