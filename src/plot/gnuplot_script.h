/* Writes the parts that gnuplot scripts share: the preamble, colours, axis labels and heat maps. */
#pragma once

#include "base/text.h"
#include "core/view.h"

/* Starts a script that draws NAME.FORMAT beside itself, or into the file that the gnuplot
 * variable `target` names. */
void gnuplot_begin(FILE *script, const char *name, const char *title, bool square);

/* Returns 0xRRGGBB, from Okabe and Ito's palette for colour-blind readers. */
uint32_t gnuplot_colour(Hue hue);

/* Sets up an axis of `count` categories at 0, 1, 2 and so on, and labels as many as fit. */
void gnuplot_name_tics(FILE *script, char axis, size_t count,
                       ShortText (*name)(const void *context, size_t position),
                       const void *context);

/* Ends a script with a heat map. `xy` and `value` are expressions for gnuplot's `using`. */
void gnuplot_heat_map(FILE *script, const char *data, const char *xy, const char *value,
                      const char *label, size_t cells);
