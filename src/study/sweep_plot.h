/* Draws the plots of a sweep folder, one for each statistic. */
#pragma once

#include "plot/plot_folder.h"
#include "study/sweep_plan.h"

/* Draws curves with confidence bands if one axis has several values, and heat maps if two do. */
bool sweep_plot(PlotFolder *plots, const Sweep *sweep, Error *error);

/* The number of axes that have more than one value. */
size_t sweep_dimensions(const Sweep *sweep);
