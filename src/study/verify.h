/* Checks the central promise on this machine. */
#pragma once

#include "sim/sim.h"

/* Runs every trial of each world, in a list that ends with NULL, on each kind of loop, on several
 * counts of threads up to `most`'s, and on its GPU if that opens. Prints a table as it goes, and
 * fails if any differs from one thread of plain loops. */
bool verify_worlds(const World *const *worlds, const Hardware *most, FILE *table, Error *error);
