/* The sequence of events in a generation, which is the same on every back end. */
#pragma once

#include "core/phase.h"
#include "worlds/boids/stats_and_drawing.h"

/* The events of a generation, in order. ON_HUNTING_TICK always comes together with ON_TICK. */
#define ON_PREDATORS_BREED (FIRST_WORLD_EVENT << 0)
#define ON_PREY_BREED (FIRST_WORLD_EVENT << 1)
#define ON_SETTLED (FIRST_WORLD_EVENT << 2)
#define ON_HUNT_START (FIRST_WORLD_EVENT << 3)
#define ON_HUNTING_TICK (FIRST_WORLD_EVENT << 4)
#define ON_HUNT_END (FIRST_WORLD_EVENT << 5)

uint64_t boids_advance(const Engine *engine, void *state, Tick first, uint64_t ticks);

/* 0 if the first generation never ends. */
uint64_t boids_generation_ticks(const BoidRules *rules);

/* The generation that the last of `ticks` ticks belonged to, counted from 1. */
uint64_t boids_generation(const BoidRules *rules, uint64_t ticks);

/* Whether a generation ends after `ticks` ticks with too few parents for another. */
bool boids_ended(const Boids *boids, const BoidSums *sums, uint64_t ticks);
