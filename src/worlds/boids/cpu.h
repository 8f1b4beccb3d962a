/* Boids on the CPU. */
#pragma once

#include "core/team.h"
#include "core/world.h"

extern const Engine boids_cpu;

void boids_populate(void *team, void *state, Tick first);

/* The vector loops steer this many prey at once. */
enum { GROUP = 16 };

/* Each steers and moves groups of living prey, with the same result. */
Loop boids_fly_plain, boids_fly_avx2, boids_fly_avx512;

Loop boids_chase_avx2, boids_chase_avx512;
