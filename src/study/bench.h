/* This machine's speed. */
#pragma once

#include "sim/sim.h"

/* Times each workload of each world, in a list that ends with NULL, on one thread, on all of
 * `most`'s, and on its GPU if that opens. Prints a table as it goes. */
bool bench_worlds(const World *const *worlds, const Hardware *most, FILE *table, Error *error);
