/* Runs a world's compiled code on the CPU, and turns a crash in it into a fault of the run. */
#pragma once

#include "language/runtime/state.h"

/* Installs the signal handlers, unless they are in place. A crash elsewhere goes to the old ones.
 */
void crash_guard_install(void);

/* Ends the pass that this thread is running, with a fault at a line of the source. */
void crash_guard_fail(EcoFault fault, uint32_t line);

/* Runs a pass of item number `item` over the rows from `first` to `end` - 1. */
void run_guarded(void *pass, uint32_t item, const EcoWorld *world, EcoPassArgs args, uint32_t first,
                 uint32_t end);
