/* The brushes of the blobs world. */
#pragma once

#include "core/paint.h"

enum { PAINT_GRASS, PAINT_BARE, PAINT_BLOBS, PAINT_EMPTY, PAINT_TOGGLE };

bool blobs_paint(void *state, Tick next, const Stroke *stroke);
