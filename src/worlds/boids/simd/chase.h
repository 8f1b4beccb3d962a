/* chase of hunting.h in vectors, with identical results. */
#pragma once

#include "worlds/boids/hunting.h"
#include "worlds/boids/simd/group.h"
#include "worlds/boids/simd/search.h"

/* The nearest prey that each lane has found. A tie goes to the lower id. */
typedef struct {
    float square[LANES];
    uint32_t slot[LANES], id[LANES];
} LaneNearest;

SIMD void update_nearest(const Boids *boids, Point at, size_t first, int32_t left,
                         LaneNearest *best)
{
    EACH_LANE (lane) {
        uint32_t id = boids->sorted.id[first + lane];
        Vec3 offset = offset_between(&boids->rules, at, flock_point(&boids->sorted, first + lane));
        float square = vec3_dot(offset, offset);
        bool closer =
            ((int32_t)lane < left) & ((square < best->square[lane]) |
                                      ((square == best->square[lane]) & (id < best->id[lane])));
        best->square[lane] = closer ? square : best->square[lane];
        best->slot[lane] = closer ? (uint32_t)(first + lane) : best->slot[lane];
        best->id[lane] = closer ? id : best->id[lane];
    }
}

SIMD uint32_t nearest_of_lanes(LaneNearest *best)
{
    uint32_t order[LANES]; /* non-negative floats sort in the order of their bits */
    memcpy(order, best->square, sizeof order);
    uint32_t least = lanes_min(order);
    EACH_LANE (lane)
        best->id[lane] |= -(uint32_t)(order[lane] != least);
    uint32_t id = lanes_min(best->id);
    EACH_LANE (lane)
        best->slot[lane] |= -(uint32_t)(best->id[lane] != id);
    return lanes_min(best->slot);
}

SIMD uint32_t nearest_within(const Boids *boids, Point at, float range)
{
    LaneNearest best;
    EACH_LANE (lane) {
        best.square[lane] = range * range;
        best.slot[lane] = NO_PREY;
        best.id[lane] = 0;
    }
    SlotRanges ranges;
    ranges_start(&ranges, &boids->prey_hash, at, vec3(0, 0, 0), range / boids->rules.world_size);
    while (ranges_refill(&ranges, &boids->prey_hash, LANES / 2)) {
        uint32_t first[MAX_RANGES + SPLIT_WIDTH];
        int32_t left[MAX_RANGES + SPLIT_WIDTH];
        size_t chunks = ranges_split(&ranges, LANES, MAX_RANGES, first, left);
        for (size_t chunk = 0; chunk < chunks; chunk++)
            update_nearest(boids, at, first[chunk], left[chunk], &best);
    }
    return nearest_of_lanes(&best);
}

/* The pursuits have a loop of their own, so that the processor can overlap them. */
SIMD void chase_targets(const PhaseArgs *args, uint32_t first, uint32_t end)
{
    const Boids boids = *(const Boids *)args->state;
    for (uint32_t id = first; id < end; id++) {
        float range = hunting_range(&boids, id);
        uint32_t target = NO_PREY;
        for (float reach = 0; target == NO_PREY && reach < range;) {
            reach = wider_reach(&boids, reach);
            target = nearest_within(&boids, boids.predators[id].at, MIN(reach, range));
        }
        boids.attacks[id].slot = target;
    }
    for (uint32_t id = first; id < end; id++)
        pursue(&boids, args->tick, id, (uint32_t)boids.attacks[id].slot);
}
