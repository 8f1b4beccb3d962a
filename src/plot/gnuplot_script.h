/* Writes the parts that gnuplot scripts share: the preamble, colours, axis labels and heat maps. */
#pragma once

#include "base/text.h"
#include "core/view.h"

/* Viridis, which also works in greyscale. */
#define GNUPLOT_PALETTE "set palette defined (0 '#3b528b', 1 '#21918c', 2 '#5ec962', 3 '#fde725')\n"

/* Starts a script that draws NAME.FORMAT beside itself, or into the file that the gnuplot
 * variable `target` names. */
void gnuplot_begin(FILE *script, const char *name, const char *title, bool square);

/* Like gnuplot_begin, for `count` panels of one plot each. End the script with "unset multiplot".
 */
void gnuplot_begin_panels(FILE *script, const char *name, const char *title, size_t count);

/* Writes any text as a string expression. */
void gnuplot_quote(FILE *script, const char *text);

/* Sets the range of the axis "x", "y" or "cb", with a margin that keeps it from being empty. */
void gnuplot_set_range(FILE *script, const char *axis, double low, double high);

/* The colour of one of `count` curves: a distinct one if they are few, or else one of a gradient.
 */
uint32_t gnuplot_series_colour(size_t series, size_t count);

/* Returns 0xRRGGBB, from Okabe and Ito's palette for colour-blind readers. */
uint32_t gnuplot_colour(Hue hue);

/* Sets up an axis of `count` categories at 0, 1, 2 and so on, and labels as many as fit. */
void gnuplot_name_tics(FILE *script, char axis, size_t count,
                       ShortText (*name)(const void *context, size_t position),
                       const void *context);

/* Ends a script with a heat map. `xy` and `value` are expressions for gnuplot's `using`. */
void gnuplot_heat_map(FILE *script, const char *data, const char *xy, const char *value,
                      const char *label, size_t cells);
