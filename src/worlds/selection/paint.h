/* The brushes of the selection world. */
#pragma once

#include "core/paint.h"

enum { PAINT_FOOD, PAINT_ORGANISMS, PAINT_EMPTY };

bool selection_paint(void *state, Tick next, const Stroke *stroke);
