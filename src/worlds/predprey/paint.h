/* What the brushes of the predprey world do. */
#pragma once

#include "core/paint.h"

bool predprey_paint(void *state, Tick next, const Stroke *stroke);
