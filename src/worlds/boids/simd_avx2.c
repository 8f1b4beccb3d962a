#define WIDE_BITS 256
#include "worlds/boids/simd_chase.h"
#include "worlds/boids/simd_flight.h"

WIDE_CODE void boids_fly_avx2(const PhaseArgs *args, uint32_t first, uint32_t end)
{
    fly_groups(args, first, end);
}

WIDE_CODE void boids_chase_avx2(const PhaseArgs *args, uint32_t first, uint32_t end)
{
    chase_widely(args, first, end);
}
