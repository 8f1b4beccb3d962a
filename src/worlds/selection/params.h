/* Selection's parameters, and what follows from them. */
#pragma once

#include "core/world.h"

enum { SELECTION_PARAMS = 39 };

extern const Param selection_params[SELECTION_PARAMS];

/* The tables of its state. */
enum { ORGANISMS, ORGANISM_BINS, FOODS, FOOD_BINS, SINGLE };

void selection_configure(const State *state, const Params *values);
