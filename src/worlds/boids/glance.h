/* A prey's look at its neighbours, a vector of them at a time, in 16 bits.
 *
 * This is the one loop that restates a rule of flocking.h. Its distances are rough, so it counts
 * all that may be in view, and notes those that it cannot be sure of, and those that may be
 * crowding, for the rules themselves to settle.
 *
 * The glances of a group are all planned, then all taken, then all settled. Their lengths cannot be
 * predicted, and that way a mispredicted branch never waits for the vector work before it. */
#pragma once

#include "core/wide.h"
#include "worlds/boids/flocking.h"

/* More steps for one prey than MOST_STEPS could overflow its 32-bit sums. */
enum { MOST_STEPS = 32768 / SHORTS, GROUP_STEPS = 8192, AT_ONCE = 8 };

/* Each step takes up to SHORTS slots in a row, for one prey. */
typedef struct {
    uint32_t count;
    uint32_t lane[GROUP_STEPS + AT_ONCE], first[GROUP_STEPS + AT_ONCE];
    int32_t left[GROUP_STEPS + AT_ONCE];                                  /* of its strip */
    uint32_t close[GROUP_STEPS + AT_ONCE], unsure[GROUP_STEPS + AT_ONCE]; /* by mask_bits */
} Steps;

/* Rough squares. All in view are below `seen`, and all below `sure` are in view. */
typedef struct {
    int32_t crowding, sure, seen;
} Bounds;

WIDE Bounds bounds_for(const BoidRules *rules, float vision)
{
    float margin = 3 * rules->coarse_unit;
    return (Bounds){(int32_t)(coarse_limit(rules, crowding_radius(rules, vision) + margin) >> 16) +
                        1,
                    (int32_t)(coarse_limit(rules, vision) >> 16) - 2,
                    (int32_t)(coarse_limit(rules, vision + margin) >> 16) + 1};
}

/* A strip of any usual length is cut up without a branch. */
WIDE uint32_t add_strip(Steps *steps, uint32_t count, uint32_t lane, uint32_t first, uint32_t end)
{
    typedef uint32_t Several __attribute__((vector_size(4 * AT_ONCE)));
    Several lanes = lane + (Several){0};
    Several firsts = first + (Several){0, 1, 2, 3, 4, 5, 6, 7} * SHORTS;
    uint32_t total = MIN(count + (end - first + SHORTS - 1) / SHORTS, GROUP_STEPS);
    do {
        Several lefts = end - firsts;
        memcpy(steps->lane + count, &lanes, sizeof lanes);
        memcpy(steps->first + count, &firsts, sizeof firsts);
        memcpy(steps->left + count, &lefts, sizeof lefts);
        firsts += AT_ONCE * SHORTS;
        count += AT_ONCE;
    } while (count < total);
    return total;
}

/* Lists the slots in a box of bins. Returns false if they are too many. */
WIDE bool glance_plan(Steps *steps, uint32_t lane, const SpatialHash *hash, Span xs, Span ys,
                      Span zs)
{
    const SpatialShape shape = hash->shape;
    uint32_t end = xs.first + xs.count;
    uint32_t count = steps->count;
    for (uint32_t left = ys.count * zs.count, y = 0, z = 0; left > 0; left--) {
        size_t number = span_bin(zs, z, shape.nz) * shape.ny + span_bin(ys, y, shape.ny);
        const uint32_t *row = hash->start + number * shape.nx;
        count = add_strip(steps, count, lane, row[xs.first], row[MIN(end, shape.nx)]);
        if (end > shape.nx)
            count = add_strip(steps, count, lane, row[0], row[end - shape.nx]);
        uint32_t stays = -(uint32_t)(y + 1 < ys.count);
        z += 1 + stays;
        y = (y + 1) & stays;
    }
    bool fits = count - steps->count <= MOST_STEPS && count < GROUP_STEPS;
    steps->count = count;
    return fits;
}

/* Takes steps `from` to `to` - 1. The sums are company and heading, negated, and include the prey
 * itself. */
WIDE void glance_take(Steps *steps, size_t from, size_t to, const CoarseFlock *flock, size_t self,
                      Bounds bounds, int32_t totals[8])
{
    const Shorts x = shorts_repeat(flock->x[self]);
    const Shorts y = shorts_repeat(flock->y[self]);
    const Shorts z = shorts_repeat(flock->z[self]);
    const Shorts crowding = shorts_repeat(bounds.crowding);
    const Shorts last_sure = shorts_repeat(bounds.sure - 1);
    const Shorts seen = shorts_repeat(bounds.seen);
    Ints sums[6] = {0};
    for (size_t step = from; step < to; step++) {
        size_t first = steps->first[step];
        Shorts dx = shorts_sub(shorts_load(flock->x + first), x);
        Shorts dy = shorts_sub(shorts_load(flock->y + first), y);
        Shorts dz = shorts_sub(shorts_load(flock->z + first), z);
        Shorts square = shorts_rough_square(dx, dy, dz);
        Mask mask = shorts_below(mask_first(steps->left[step]), square, seen);
        sums[0] = ints_take(sums[0], dx, mask);
        sums[1] = ints_take(sums[1], dy, mask);
        sums[2] = ints_take(sums[2], dz, mask);
        sums[3] = ints_take(sums[3], shorts_load(flock->vx + first), mask);
        sums[4] = ints_take(sums[4], shorts_load(flock->vy + first), mask);
        sums[5] = ints_take(sums[5], shorts_load(flock->vz + first), mask);
        steps->close[step] = mask_bits(shorts_below(mask, square, crowding));
        steps->unsure[step] = mask_bits(shorts_below(mask, last_sure, square));
    }
    ints_total_six(sums, totals);
}

/* A prey does not crowd itself. `group` is the slot of lane 0. */
WIDE void glance_drop_selves(Steps *steps, uint32_t group)
{
    size_t count = ((size_t)steps->count + AT_ONCE - 1) / AT_ONCE * AT_ONCE;
    INDEPENDENT
    for (size_t step = 0; step < count; step++) {
        uint32_t own = group + steps->lane[step] - steps->first[step];
        steps->close[step] &= ~((uint32_t)(own < SHORTS) << own * BITS_EACH % 32);
        steps->close[step] &= FIRST_BITS;
    }
}

/* A bit for each of the 64 steps from `from` on whose word is not zero. */
WIDE uint64_t glance_noted(const Steps *steps, const uint32_t *words, uint32_t from)
{
    uint32_t count = MIN(steps->count - from, 64);
    uint64_t noted = 0;
    for (uint32_t step = 0; step < count; step += AT_ONCE)
        noted |= (uint64_t)ints_not_zero(words + from + step) << step;
    return _bzhi_u64(noted, count);
}

#define EACH_NOTED(step, steps, words)                                   \
    for (uint32_t from = 0, step = 0; from < (steps)->count; from += 64) \
        for (uint64_t noted = glance_noted(steps, (steps)->words, from); \
             step = from + (uint32_t)_tzcnt_u64(noted), noted; noted &= noted - 1)
