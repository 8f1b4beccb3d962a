/* The brushes of the predprey world. */
#pragma once

#include "core/paint.h"

bool predprey_paint(void *state, Tick next, const Stroke *stroke);
