/* What the brushes of the boids world do. */
#pragma once

#include "core/paint.h"

enum { PAINT_PREY, PAINT_PREDATORS, PAINT_EMPTY };

bool boids_paint(void *state, Tick next, const Stroke *stroke);
