/* Prefix sums and the spatial hash's counting sort, on the CPU. */
#pragma once

#include "core/spatial.h"
#include "core/team.h"

/* Replaces each value with the sum of those before it. */
void team_scan(const Team *team, uint32_t *values, uint32_t count);

/* Runs `locate`, which sets each agent's bin; counts; then runs `place`, which copies them. */
void team_sort(const Team *team, const SpatialHash *hash, const Phase *locate, const Phase *place,
               Job job, uint32_t agents);
