/* What a viewer does to single cells: painting and inspecting. */
#pragma once

#include "core/world.h"

enum { PAINT_GRASS, PAINT_BARE, PAINT_BLOBS, PAINT_EMPTY, PAINT_TOGGLE };

extern const Wiring blobs_wiring;

bool blobs_paint(void *state, Tick next, const Stroke *stroke);
void blobs_pick(const void *state, Picker *picker);
bool blobs_inspect(const void *state, uint64_t ticks, AgentInfo *info);
