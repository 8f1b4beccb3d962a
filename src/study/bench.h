/* `ecotone bench`: measures how fast this machine runs each world. */
#pragma once

#include "sim/sim.h"

/* Times every workload of the NULL-terminated `worlds` on one thread, on all the threads that
 * `limits` allows, and on its GPU if that is available. Prints a table as it goes. */
bool bench_worlds(const World *const *worlds, const Hardware *limits, FILE *table, Error *error);
