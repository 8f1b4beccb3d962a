/* The figures of `ecotone lineage --out`, for one species. */
#pragma once

#include "plot/plot_folder.h"
#include "study/lineage_tree.h"
#include "study/muller.h"

/* Adds muller-SPECIES, and descent-SPECIES: the genes along the line from a founder to the youngest
 * that lives. Each has a CSV of its data. */
bool lineage_add_plots(PlotFolder *plots, const LineageTree *tree, const Muller *muller,
                       Error *error);
