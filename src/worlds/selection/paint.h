/* What a viewer does to single organisms: painting and inspecting. */
#pragma once

#include "core/world.h"

enum { PAINT_FOOD, PAINT_ORGANISMS, PAINT_EMPTY };

#define EACH_TRAIT(ROW)                   \
    ROW(AGGRESSIVENESS, "aggressiveness") \
    ROW(STRENGTH, "strength")             \
    ROW(LEADERSHIP, "leadership")         \
    ROW(TEAM_SPIRIT, "team_spirit")       \
    ROW(RADIUS, "radius")                 \
    ROW(SPEED, "speed")                   \
    ROW(SENSE, "sense") ROW(POWER, "power") ROW(CONSUMPTION, "consumption") ROW(ENERGY, "energy")

bool selection_paint(void *state, Tick next, const Stroke *stroke);
void selection_pick(const void *state, Picker *picker);
bool selection_inspect(const void *state, uint64_t ticks, AgentInfo *info);
