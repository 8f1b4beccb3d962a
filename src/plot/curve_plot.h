/* The gnuplot script for one of a world's figures. */
#pragma once

#include "plot/plot_data.h"

/* Whether there is anything to draw. */
bool figure_has_data(const Figure *figure, const World *world, const PlotData *data);

void figure_write(FILE *script, const Figure *figure, const Preset *preset, const char *title,
                  const PlotData *data);
