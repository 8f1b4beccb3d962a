/* One line on stderr that shows how far a run has come, if stderr is a terminal and the run is in
 * its foreground. */
#pragma once

#include "base/portable.h"

/* `rate` is ticks a second, or 0 if it is not known yet. */
void progress_show(uint64_t tick, uint64_t stop, double rate);

/* The same for another unit of work. */
void progress_show_of(const char *unit, uint64_t done, uint64_t total, double rate);

/* Call it before anything else is written to the terminal. */
void progress_clear(void);
