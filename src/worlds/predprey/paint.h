/* What a viewer does to single cells: painting and inspecting. */
#pragma once

#include "core/world.h"

bool predprey_paint(void *state, Tick next, const Stroke *stroke);
void predprey_pick(const void *state, Picker *picker);
bool predprey_inspect(const void *state, uint64_t ticks, AgentInfo *info);
