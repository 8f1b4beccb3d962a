/* The parts that every gnuplot script shares. */
#pragma once

#include "base/text.h"
#include "core/view.h"

/* Starts a script that draws NAME.FORMAT beside itself, or into the file that the gnuplot
 * variable `target` names. */
void gnuplot_begin(FILE *script, const char *name, const char *title, bool square);

/* As 0xRRGGBB, from Okabe and Ito's palette for colour-blind readers. */
uint32_t gnuplot_colour(Hue hue);

/* Puts `count` things along an axis at 0, 1, 2 and so on, and names as many as have room. */
void gnuplot_name_tics(FILE *script, char axis, size_t count,
                       ShortText (*name)(const void *context, size_t position),
                       const void *context);

/* Ends a script with a heat map of so many cells. `place` and `value` are parts of a `using`. */
void gnuplot_heat_map(FILE *script, const char *data, const char *place, const char *value,
                      const char *label, size_t cells);
