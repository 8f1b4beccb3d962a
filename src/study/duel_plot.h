/* Plots the score matrix of a duel as a heat map. */
#pragma once

#include "plot/plot_folder.h"

/* Queues a plot of the folder's newest duel, if any, and with `with_earlier` of the others too. */
bool duel_add_plots(PlotFolder *plots, const Directory *folder, const World *world,
                    bool with_earlier, Error *error);
