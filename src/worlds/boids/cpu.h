/* Boids on the CPU. */
#pragma once

#include "core/cpu_backend.h"
#include "core/world.h"

extern const Engine boids_cpu;

void boids_populate(void *cpu, void *state, Tick first);

/* Prey are dealt out to threads so many at a time, which fill the widest vector. */
enum { GROUP = 16 };

/* Each steers and moves groups of living prey. */
Loop boids_fly_avx2, boids_fly_avx512, boids_fly_vbmi2;

Loop boids_chase_avx2, boids_chase_avx512;
