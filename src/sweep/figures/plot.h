/* Draws the plots of a sweep folder: for each statistic its means, courses and contrasts. */
#pragma once

#include "plot/plot_folder.h"
#include "sweep/plan.h"

/* Whether the sweep varies anything, or has time courses. */
bool sweep_has_plots(const Sweep *sweep);

/* `columns` is the argument of --columns, or NULL for all the statistics. */
bool sweep_plot(PlotFolder *plots, const Sweep *sweep, const char *columns, Error *error);
