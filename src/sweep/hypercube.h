/* A Latin hypercube sample, in which any point can be computed without the others. */
#pragma once

#include "sweep/axis.h"

/* The value of a sampled axis at one of `count` points. Each of `count` equal parts of its range
 * has one point. Doubling the count keeps the earlier points, and adds as many after them. */
double hypercube_value(const Axis *axis, uint64_t seed, uint32_t dimension, uint64_t point,
                       uint64_t count);
