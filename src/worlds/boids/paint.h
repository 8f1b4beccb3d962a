/* What a viewer does to single boids: painting and inspecting. */
#pragma once

#include "core/world.h"

enum { PAINT_PREY, PAINT_PREDATORS, PAINT_EMPTY };

#define EACH_GENE(ROW)   \
    ROW("separation")    \
    ROW("alignment")     \
    ROW("cohesion")      \
    ROW("prey_vision")   \
    ROW("predator_turn") \
    ROW("predator_vision")

bool boids_paint(void *state, Tick next, const Stroke *stroke);
void boids_pick(const void *state, Picker *picker);
bool boids_inspect(const void *state, uint64_t ticks, AgentInfo *info);
