/* State that comes from a checkpoint, or goes out as CSV. */
#pragma once

#include "core/world.h"

const char *predprey_find_fault(const void *state, uint64_t ticks);
bool predprey_dump(const void *state, uint64_t ticks, FILE *csv, Error *error);
