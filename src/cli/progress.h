/* A progress line on stderr. It is shown only if stderr is a terminal and this process is in the
 * foreground. */
#pragma once

#include "base/host_device.h"

/* `rate` is in ticks per second. Nothing is shown while it is 0, which means not yet known. */
void progress_show(uint64_t tick, uint64_t stop, double rate);

/* Shows progress in any unit of work, such as "run". */
void progress_show_units(const char *unit, uint64_t done, uint64_t total, double rate);

/* Erases the line. Call this before writing anything else to the terminal. */
void progress_clear(void);
