/* The plots of a run folder. */
#pragma once

#include "run/request.h"

/* Writes the scripts into plots/ of the request's source, and draws them in one of gnuplot_formats.
 * The run may be alive. */
bool plot_run(const Request *request, const char *format, Error *error);
