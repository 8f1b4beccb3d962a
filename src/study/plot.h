/* The plots of a run folder. */
#pragma once

#include "study/plot_folder.h"

/* Draws the world, its figures and any duels. The run may be alive. */
bool plot_run(PlotFolder *plots, const Directory *folder, const Request *request, Error *error);
