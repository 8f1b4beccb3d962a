/* The course of a generation, which is the same on every back end. */
#pragma once

#include "worlds/boids/observe.h"

/* What a back end must do. Each function takes that back end's Cpu or Gpu first. */
typedef struct {
    void (*breed_prey)(void *on, const Boids *boids, Tick tick); /* and scatter them */
    void (*breed_predators)(void *on, const Boids *boids, Tick tick);
    void (*scatter_predators)(void *on, const Boids *boids, Tick tick);
    void (*fly)(void *on, const Boids *boids, Tick first, uint64_t ticks, bool hunting);
    void (*measure)(void *on, const Boids *boids, int spacing);
    SpatialShape (*shape)(void *on, size_t prey, double reach); /* of the hash that suits it */
    void (*tally)(void *on, const void *boids, int64_t *sums);
} BoidSteps;

/* An Engine's `advance`. */
C_LINKAGE uint64_t boids_advance(const BoidSteps *steps, void *on, Boids *boids, Tick first,
                                 uint64_t ticks);

/* 0 if the first generation never ends. */
C_LINKAGE uint64_t boids_generation_ticks(const BoidRules *rules);

/* The generation that the last of `ticks` ticks belonged to, counted from 1. */
C_LINKAGE uint64_t boids_generation(const BoidRules *rules, uint64_t ticks);

/* Whether a generation ends after `ticks` ticks with too few parents for another. */
C_LINKAGE bool boids_ended(const Boids *boids, const BoidSums *sums, uint64_t ticks);
