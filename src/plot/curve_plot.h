/* Writes the gnuplot script for one of a world's figures: curves of columns of stats.csv. */
#pragma once

#include "plot/plot_data.h"

/* Whether any of the figure's curves has a value to draw. */
bool figure_has_data(const Figure *figure, const World *world, const PlotData *data);

void figure_write(FILE *script, const Figure *figure, const Preset *preset, const char *title,
                  const PlotData *data);
