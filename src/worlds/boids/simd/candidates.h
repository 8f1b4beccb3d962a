/* Collects the prey near a group from the hash into a dense list of 16-bit candidates. */
#pragma once

#include "worlds/boids/simd/group.h"
#include "worlds/boids/simd/search.h"

enum { X, Y, Z, VX, VY, VZ, PARTS };

/* A chunk is SHORTS consecutive slots, which are tested together. A list is short enough that a sum
 * over it cannot overflow 32 bits. */
enum { MAX_CHUNKS = 64, MAX_CANDIDATES = (MAX_CHUNKS + 1) * SHORTS };

typedef struct {
    VECTOR_ALIGNED int16_t part[PARTS][MAX_CANDIDATES];
    uint16_t origin[MAX_CANDIDATES]; /* chunk * SHORTS + the index within the chunk */
    uint32_t chunk_start[MAX_CHUNKS];
    uint32_t count;
    uint32_t own_origin; /* of the group's first prey; the others follow it */
} Candidates;

SIMD uint32_t candidate_slot(const Candidates *list, size_t index)
{
    return list->chunk_start[list->origin[index] / SHORTS] + list->origin[index] % SHORTS;
}

/* Every distance below `length` has a rough square below this limit. */
SIMD int32_t rough_limit(const BoidRules *rules, float length)
{
    return (int32_t)(coarse_limit(rules, length + 3 * rules->coarse_unit) >> 16) + 1;
}

/* A group's box on the coarse grid, rounded outward. */
typedef struct {
    Shorts centre[3], half[3], reach;
} CoarseBox;

SIMD CoarseBox coarse_box(const BoidRules *rules, const Group *group)
{
    Term centre = cohesion_term(rules, (Point){0}, group->centre);
    Term half = term_of(group->half, rules->world_size / rules->coarse_unit);
    return (CoarseBox){
        {shorts_repeat(centre.x), shorts_repeat(centre.y), shorts_repeat(centre.z)},
        {shorts_repeat(half.x + 3), shorts_repeat(half.y + 3), shorts_repeat(half.z + 3)},
        shorts_repeat(rough_limit(rules, group->reach * rules->world_size))};
}

SIMD const int16_t *part_at(const CoarseFlock *flock, int part, size_t slot)
{
    const void *const parts[PARTS] = {flock->x,  flock->y,  flock->z,
                                      flock->vx, flock->vy, flock->vz};
    return (const int16_t *)parts[part] + slot;
}

SIMD Shorts load_part(const CoarseFlock *flock, int part, size_t first)
{
    return shorts_load(part_at(flock, part, first));
}

/* The next groups lie further along x, so they need the slots after each of this group's ranges. */
SIMD void prefetch_after(const Boids *boids, const SlotRange *range)
{
    size_t slot = range->end + 64;
    for (int i = 0; i < PARTS; i++)
        __builtin_prefetch(part_at(&boids->coarse, i, slot));
    __builtin_prefetch(boids->sorted.x + slot);
    __builtin_prefetch(boids->sorted.y + slot);
    __builtin_prefetch(boids->sorted.z + slot);
}

SIMD Mask near_box(const CoarseBox *box, const CoarseFlock *flock, size_t first)
{
    for (int i = VX; i <= VZ; i++)
        __builtin_prefetch(part_at(flock, i, first + SHORTS / 2));
    Shorts gap[3];
    for (int i = X; i <= Z; i++)
        gap[i] =
            shorts_beyond(shorts_sub(load_part(flock, i, first), box->centre[i]), box->half[i]);
    return shorts_below(shorts_square_over(gap[X], gap[Y], gap[Z], box->reach), shorts_repeat(0));
}

/* Lists the prey near the group from the next chunks of `ranges`. All chunks are tested before any
 * is stored, because the address of each store depends on the tests before it. */
SIMD void collect_candidates(const Boids *boids, const Group *group, SlotRanges *ranges,
                             Candidates *list)
{
    const CoarseBox box = coarse_box(&boids->rules, group);
    uint32_t first[MAX_CHUNKS + SPLIT_WIDTH];
    int32_t left[MAX_CHUNKS + SPLIT_WIDTH];
    for (const SlotRange *range = ranges->next; range < ranges->end; range++)
        prefetch_after(boids, range);
    size_t split = ranges_split(ranges, SHORTS, MAX_CHUNKS, first, left);
    Mask near[MAX_CHUNKS];
    uint32_t own_origin = 2 * MAX_CANDIDATES;
    size_t chunks = 0; /* those with at least one candidate */
    for (size_t i = 0; i < split; i++) {
        Mask passed = mask_first(left[i]) & near_box(&box, &boids->coarse, first[i]);
        uint32_t index = group->first - first[i];
        own_origin = index < SHORTS ? (uint32_t)chunks * SHORTS + index : own_origin;
        near[chunks] = passed;
        list->chunk_start[chunks] = first[i];
        chunks += mask_bits(passed) != 0;
    }
    size_t count = 0;
    for (size_t chunk = 0; chunk < chunks; chunk++) {
        Shorts part[PARTS];
        for (int i = 0; i < PARTS; i++)
            part[i] = load_part(&boids->coarse, i, list->chunk_start[chunk]);
        for (int i = 0; i < PARTS; i++)
            shorts_pack(list->part[i] + count, part[i], near[chunk]);
        shorts_pack(list->origin + count, shorts_count_from(chunk * SHORTS), near[chunk]);
        count += mask_count(near[chunk]);
    }
    list->count = (uint32_t)count;
    list->own_origin = own_origin;
}
