/* Checks a state that was loaded from a file, from the descriptions of the world's attributes. */
#pragma once

#include "core/world.h"

/* Returns the name of a field that holds a value which no run could have after `ticks` ticks, or
 * NULL. A state that passes is safe to run. */
const char *find_invalid_field(const World *world, const State *state, uint64_t ticks);
