/* The predators' chase in vectors, bit for bit as hunting.h has it. */
#pragma once

#include "worlds/boids/hunting.h"
#include "worlds/boids/simd_group.h"
#include "worlds/boids/simd_search.h"

/* Each lane keeps the nearest that it has met, and the lower id at one distance. */
typedef struct {
    float square[LANES];
    uint32_t slot[LANES], id[LANES];
} Contenders;

SIMD void meet_run(const Boids *boids, Point at, size_t first, int32_t left, Contenders *best)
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

SIMD uint32_t nearest_of_lanes(Contenders *best)
{
    uint32_t order[LANES]; /* squares are not negative, so they order as their bits do */
    memcpy(order, best->square, sizeof order);
    uint32_t least = lanes_least(order);
    EACH_LANE (lane)
        best->id[lane] |= -(uint32_t)(order[lane] != least);
    uint32_t id = lanes_least(best->id);
    EACH_LANE (lane)
        best->slot[lane] |= -(uint32_t)(best->id[lane] != id);
    return lanes_least(best->slot);
}

SIMD uint32_t nearest_within(const Boids *boids, Point at, float range)
{
    Contenders best;
    EACH_LANE (lane) {
        best.square[lane] = range * range;
        best.slot[lane] = NOBODY;
        best.id[lane] = 0;
    }
    SlotRanges strips;
    strips_start(&strips, &boids->prey_hash, at, vec3(0, 0, 0), range / boids->rules.world_size);
    while (strips_list(&strips, &boids->prey_hash, LANES / 2)) {
        uint32_t first[MOST_STRIPS + CUT_AT_ONCE];
        int32_t left[MOST_STRIPS + CUT_AT_ONCE];
        size_t runs = strips_cut(&strips, LANES, MOST_STRIPS, first, left);
        for (size_t run = 0; run < runs; run++)
            meet_run(boids, at, first[run], left[run], &best);
    }
    return nearest_of_lanes(&best);
}

/* The pursuits come last, in a loop where they overlap. */
SIMD void chase_widely(const PhaseArgs *args, uint32_t first, uint32_t end)
{
    const Boids boids = *(const Boids *)args->state;
    for (uint32_t id = first; id < end; id++) {
        float range = hunting_range(&boids, id);
        uint32_t target = NOBODY;
        for (float reach = 0; target == NOBODY && reach < range;) {
            reach = wider_reach(&boids, reach);
            target = nearest_within(&boids, boids.predators[id].at, MIN(reach, range));
        }
        boids.attacks[id].slot = target;
    }
    for (uint32_t id = first; id < end; id++)
        pursue(&boids, args->tick, id, (uint32_t)boids.attacks[id].slot);
}
