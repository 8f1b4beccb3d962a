/* The plots that other commands draw when they finish. Each of these fails only if a file cannot be
 * written. Any other trouble, such as a missing gnuplot, is only mentioned. */
#pragma once

#include "plot/plot_folder.h"

bool cli_plot_finished_run(const Request *request, const char *folder, Error *error);

/* Closes the plot folder, and decides on a failure to draw into it, which is in `error`. */
bool cli_finish_plots(PlotFolder *plots, bool drawn, const char *source, Error *error);
