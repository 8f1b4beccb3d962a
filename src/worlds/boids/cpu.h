/* Boids on the CPU. */
#pragma once

#include "core/team.h"
#include "core/world.h"

extern const Engine boids_cpu;

void boids_populate(void *team, void *state, Tick first);

/* The vector loop steers this many prey at once. */
enum { GROUP = 8 };

/* Each steers and moves groups of living prey, with the same result. The second is for x86-64. */
void boids_fly_plain(const Job *job, uint32_t first, uint32_t end);
void boids_fly_avx2(const Job *job, uint32_t first, uint32_t end);
