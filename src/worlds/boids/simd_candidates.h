/* The prey near a group, sifted out of the hash into one dense list of 16-bit numbers. */
#pragma once

#include "worlds/boids/simd_group.h"
#include "worlds/boids/simd_search.h"

enum { X, Y, Z, VX, VY, VZ, PARTS };

/* A run is the SHORTS slots that are sifted at once. A list holds so few that no crowd in it can
 * overflow a 32-bit sum. */
enum { MOST_RUNS = 64, LIST_ROOM = (MOST_RUNS + 1) * SHORTS };

typedef struct {
    alignas(Shorts) int16_t part[PARTS][LIST_ROOM];
    uint16_t run_source[LIST_ROOM]; /* its run * SHORTS + its place there */
    uint32_t first_of_run[MOST_RUNS];
    uint32_t count;
    uint32_t own; /* the origin of the group's first prey, which the others' follow */
} Nearby;

SIMD uint32_t nearby_slot(const Nearby *nearby, size_t place)
{
    return nearby->first_of_run[nearby->run_source[place] / SHORTS] +
           nearby->run_source[place] % SHORTS;
}

/* No distance below this length has a rough square as large. */
SIMD int32_t rough_limit(const BoidRules *rules, float length)
{
    return (int32_t)(coarse_limit(rules, length + 3 * rules->coarse_unit) >> 16) + 1;
}

/* A group's box on the coarse grid, rounded outward. */
typedef struct {
    Shorts centre[3], half[3], reach;
} Sieve;

SIMD Sieve sieve_of(const BoidRules *rules, const Group *group)
{
    Term centre = company_term(rules, (Point){0}, group->centre);
    Term half = term_of(group->half, rules->world_size / rules->coarse_unit);
    return (Sieve){
        {shorts_repeat(centre.x), shorts_repeat(centre.y), shorts_repeat(centre.z)},
        {shorts_repeat(half.x + 3), shorts_repeat(half.y + 3), shorts_repeat(half.z + 3)},
        shorts_repeat(rough_limit(rules, group->reach * rules->world_size))};
}

SIMD Shorts load_part(const CoarseFlock *flock, int part, size_t first)
{
    const void *const parts[PARTS] = {flock->x,  flock->y,  flock->z,
                                      flock->vx, flock->vy, flock->vz};
    const int16_t *run = (const int16_t *)parts[part] + first;
    __builtin_prefetch(run + 64, 0, 2); /* for the groups to come */
    return shorts_load(run);
}

SIMD Mask sieve_passes(const Sieve *sieve, const CoarseFlock *flock, size_t first)
{
    Shorts gap[3];
    for (int i = X; i <= Z; i++)
        gap[i] =
            shorts_beyond(shorts_sub(load_part(flock, i, first), sieve->centre[i]), sieve->half[i]);
    return shorts_below(shorts_square_over(gap[X], gap[Y], gap[Z], sieve->reach), shorts_repeat(0));
}

/* Lists those near the group, from the next runs of the strips. All are tested before any is
 * stored, since the place of each store waits on the tests before it. */
SIMD void sift(const Boids *boids, const Group *group, SlotRanges *strips, Nearby *nearby)
{
    const Sieve sieve = sieve_of(&boids->rules, group);
    uint32_t first[MOST_RUNS + CUT_AT_ONCE];
    int32_t left[MOST_RUNS + CUT_AT_ONCE];
    size_t cut = strips_cut(strips, SHORTS, MOST_RUNS, first, left);
    Mask near[MOST_RUNS];
    uint32_t own = 2 * LIST_ROOM;
    size_t runs = 0; /* that have any near */
    for (size_t i = 0; i < cut; i++) {
        Mask passed = mask_first(left[i]) & sieve_passes(&sieve, &boids->coarse, first[i]);
        uint32_t place = group->first - first[i];
        own = place < SHORTS ? (uint32_t)runs * SHORTS + place : own;
        near[runs] = passed;
        nearby->first_of_run[runs] = first[i];
        runs += mask_bits(passed) != 0;
    }
    size_t count = 0;
    for (size_t run = 0; run < runs; run++) {
        Shorts part[PARTS];
        for (int i = 0; i < PARTS; i++)
            part[i] = load_part(&boids->coarse, i, nearby->first_of_run[run]);
        for (int i = 0; i < PARTS; i++)
            shorts_pack(nearby->part[i] + count, part[i], near[run]);
        shorts_pack(nearby->run_source + count, shorts_count_from(run * SHORTS), near[run]);
        count += mask_count(near[run]);
    }
    nearby->count = (uint32_t)count;
    nearby->own = own;
}
