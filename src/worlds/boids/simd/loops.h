/* The boids' vector loops, which are compiled once for each instruction set. */
#pragma once

#include "core/cpu_backend.h"

/* One item of the prey loop is a group of this many prey, which fills the widest vector. */
enum { GROUP = 16 };

LoopFunction boids_fly_avx2, boids_fly_avx512, boids_fly_vbmi2;
LoopFunction boids_chase_avx2, boids_chase_avx512;
