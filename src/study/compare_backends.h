/* Checks that two back ends give bit-identical results. */
#pragma once

#include "sim/sim.h"

typedef struct {
    bool differ;
    uint64_t tick;     /* the first tick after which the back ends differ */
    const char *where; /* a field or column name, "the ending" or "the picture" */
} Difference;

/* Runs a trial on both back ends in lockstep, comparing state, statistics and picture. */
bool compare_backends(const World *world, const Trial *trial, uint64_t seed,
                      const Hardware *reference, const Hardware *other, Difference *difference,
                      Error *error);
