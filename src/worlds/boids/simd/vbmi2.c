/* The prey's vector loop for AVX-512 with VBMI2. */
#define VECTOR_BITS 512
#define USE_VBMI2
#include "worlds/boids/simd/movement.h"

SIMD_TARGET void boids_fly_vbmi2(const PhaseArgs *args, uint32_t first, uint32_t end)
{
    fly_groups(args, first, end);
}
