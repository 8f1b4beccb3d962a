/* The plots of a sweep folder: one for each statistic. */
#pragma once

#include "plot/plot_folder.h"
#include "study/sweep_plan.h"

/* Curves with bands if one --vary has several values, and heat maps if two have. */
bool sweep_plot(PlotFolder *plots, const Sweep *sweep, Error *error);

/* How many of its axes have several values. */
size_t sweep_dimensions(const Sweep *sweep);
