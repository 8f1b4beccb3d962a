/* The boids' vector loops for AVX2. */
#define VECTOR_BITS 256
#include "worlds/boids/simd/chase.h"
#include "worlds/boids/simd/movement.h"

SIMD_TARGET void boids_fly_avx2(const PhaseArgs *args, uint32_t first, uint32_t end)
{
    fly_groups(args, first, end);
}

SIMD_TARGET void boids_chase_avx2(const PhaseArgs *args, uint32_t first, uint32_t end)
{
    chase_targets(args, first, end);
}
