/* The parts that every gnuplot script shares, and the running of them. */
#pragma once

#include "core/view.h"
#include "run/files.h"

/* Ends with NULL. The last is "terminal", which draws in text on stdout. */
extern const char *const gnuplot_formats[];

/* Writes a string that gnuplot takes as plain text, whatever it holds. */
void gnuplot_put_text(FILE *script, const char *text);

/* Starts a script that draws NAME.FORMAT beside itself. */
void gnuplot_begin(FILE *script, const char *name, const char *title, bool square);

/* As 0xRRGGBB, from Okabe and Ito's palette for colour-blind readers. */
uint32_t gnuplot_colour(Hue hue);

/* Runs NAME.gp in its folder, for each name in a list that ends with NULL. `missing` is set if
 * there is no gnuplot. */
bool gnuplot_run(const char *folder, const char *const *names, const char *format, bool *missing,
                 Error *error);
