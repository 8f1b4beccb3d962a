/* Draws the same columns of one or more runs together, against time or against something else. */
#pragma once

#include "plot/plot_folder.h"

typedef struct {
    const char *const *folders;
    size_t count;
    const char *columns; /* the argument of --columns; NULL for all that the runs share */
    const char *against; /* a column or a parameter; NULL for the tick */
} Overlay;

/* Opens the plot folder, which by default is A-vs-B-plots for several runs. Close it even on
 * failure. */
bool overlay_plot(PlotFolder *plots, const Overlay *overlay, const Request *request,
                  const char *format, Error *error);
