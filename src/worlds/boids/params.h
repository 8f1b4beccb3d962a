/* The boids' parameters, and what follows from them. */
#pragma once

#include "core/world.h"

enum { BOIDS_PARAMS = 40 };

extern const Param boids_params[BOIDS_PARAMS];

void boids_configure(const State *state, const Params *values);

/* The value of `generations`. */
uint64_t boids_study_length(const Params *values);
