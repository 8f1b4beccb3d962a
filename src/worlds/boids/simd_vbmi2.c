#define WIDE_BITS 512
#define WIDE_VBMI2
#include "worlds/boids/simd_flight.h"

WIDE_CODE void boids_fly_vbmi2(const PhaseArgs *args, uint32_t first, uint32_t end)
{
    fly_groups(args, first, end);
}
