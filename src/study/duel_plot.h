/* The heat maps of duels. */
#pragma once

#include "plot/plot_folder.h"

/* Queues the heat map of the folder's newest duel, if it has one, and perhaps of the earlier ones.
 */
bool duel_add_plots(PlotFolder *plots, const Directory *folder, const World *world,
                    bool with_earlier, Error *error);
