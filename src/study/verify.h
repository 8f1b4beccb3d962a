/* `ecotone verify`: checks that every back end on this machine gives bit-identical results. */
#pragma once

#include "sim/sim.h"

/* Runs every trial of the NULL-terminated `worlds` with each vector width and several thread counts
 * up to `limits`, and on its GPU if that is available. Prints a table as it goes, and fails if any
 * result differs from that of scalar code on one thread. */
bool verify_worlds(const World *const *worlds, const Hardware *limits, FILE *table, Error *error);

/* Runs all of a world's small trials at once in a GPU's batch, each with several seeds, and fails
 * if one differs from the CPU. */
bool verify_batch(const World *world, const Hardware *gpu, uint64_t seeds, Error *error);
