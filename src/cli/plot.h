/* Plotting for commands that draw when they finish. These functions fail only if a file cannot be
 * written. Any other problem, such as a missing gnuplot, is only a warning. */
#pragma once

#include "plot/plot_folder.h"

bool cli_plot_finished_run(const Request *request, const char *folder, Error *error);

/* Closes the plot folder. If not `drawn`, makes `error` either a warning or a failure. */
bool cli_finish_plots(PlotFolder *plots, bool drawn, const char *source, Error *error);
