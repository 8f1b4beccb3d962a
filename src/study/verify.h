/* `ecotone verify`: checks that every back end on this machine gives bit-identical results. */
#pragma once

#include "sim/sim.h"

/* Runs every trial of the NULL-terminated `worlds` with each vector width and several thread counts
 * up to `limits`, and on its GPU if that is available. Prints a table as it goes, and fails if any
 * result differs from that of scalar code on one thread. */
bool verify_worlds(const World *const *worlds, const Hardware *limits, FILE *table, Error *error);
