/* Makes the plots of one run folder. */
#pragma once

#include "plot/plot_folder.h"

/* Queues the picture of the world and the world's figures. The run may still be in progress. */
bool run_add_plots(PlotFolder *plots, const Directory *folder, const Request *request,
                   Error *error);
