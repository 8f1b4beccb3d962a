/* Do two back ends give the same bits? */
#pragma once

#include "sim/sim.h"

typedef struct {
    bool differ;
    uint64_t tick;     /* the first after which they do */
    const char *where; /* a field, a column or "the picture" */
} Difference;

/* Runs a trial on both in step, and compares state, statistics and picture as it goes. */
bool compare_backends(const World *world, const Trial *trial, const Hardware *reference,
                      const Hardware *other, Difference *difference, Error *error);
