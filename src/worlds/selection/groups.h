/* The searches for food and for a partner, for a group of neighbouring organisms at once. The group
 * shares one search of the hash, and tests each candidate in all of its vector lanes.
 *
 * Distances here are taken as on a torus. Between walls they can only be too short, so no neighbour
 * is missed, and the plain rule decides any case where that could matter. */
#pragma once

#include "core/cpu_backend.h"
#include "worlds/selection/foraging.h"

enum { LANES = 8 };

typedef int32_t Ints __attribute__((vector_size(4 * LANES)));
typedef uint32_t Words __attribute__((vector_size(4 * LANES)));
typedef float Floats __attribute__((vector_size(4 * LANES)));

typedef uint8_t Flags __attribute__((vector_size(LANES)));

/* The row of bins that holds a slot, by binary search. */
RULE uint32_t bin_row_of(const Selection *world, uint32_t slot)
{
    const SpatialHash *hash = &world->hash;
    uint32_t low = 0;
    for (uint32_t high = hash->shape.ny; low + 1 < high;) {
        uint32_t middle = (low + high) / 2;
        *(hash->start[(size_t)middle * hash->shape.nx] <= slot ? &low : &high) = middle;
    }
    return low;
}

/* How many of the slots lie in the same row of bins as the first. No group spans two rows, since
 * the next begins at the far side of the world. `row` must not be past that row, and is set to it.
 */
RULE uint32_t count_in_row(const Selection *world, uint32_t first, uint32_t end, uint32_t *row)
{
    const SpatialHash *hash = &world->hash;
    while (hash->start[(size_t)(*row + 1) * hash->shape.nx] <= first)
        ++*row;
    return MIN(end, hash->start[(size_t)(*row + 1) * hash->shape.nx]) - first;
}

/* The bins along one axis that are within `reach` of any lane, all in units of 2^-32 of the side.
 */
RULE BinRange bins_near(const Words *lanes, int64_t reach, uint32_t bins, Boundary boundary)
{
    uint32_t low = UINT32_MAX;
    uint32_t high = 0;
    INDEPENDENT
    for (int lane = 0; lane < LANES; lane++) {
        low = MIN(low, (*lanes)[lane]);
        high = MAX(high, (*lanes)[lane]);
    }
    return spatial_bins_between(low - reach, high + reach, bins, boundary);
}

/* The unused lanes of a short group repeat its first organism. It searches a rectangle of bins. */
typedef struct {
    Words x, y;
    BinRange xs, ys;
} Group;

/* Divides `count` positions into groups, and reads up to LANES - 1 past them. All are set up before
 * any is searched, so that a mispredicted branch in a search does not wait for this arithmetic. */
RULE void make_groups(const Selection *world, const SpatialHash *hash, float distance,
                      const uint32_t *x, const uint32_t *y, uint32_t count, Group *group)
{
    const SpatialShape *shape = &hash->shape;
    int64_t reach =
        (int64_t)((MIN(distance / world->rules.world_size, 1.0F) + SEARCH_MARGIN) * 0x1p32F);
    for (uint32_t i = 0; i < count; i += LANES, group++) {
        Words is_used = (Words)((Ints){0, 1, 2, 3, 4, 5, 6, 7} < (int32_t)(count - i));
        Words xs, ys;
        memcpy(&xs, x + i, sizeof xs);
        memcpy(&ys, y + i, sizeof ys);
        group->x = (xs & is_used) | (x[i] & ~is_used);
        group->y = (ys & is_used) | (y[i] & ~is_used);
        group->xs = bins_near(&group->x, reach, shape->nx, shape->boundary);
        group->ys = bins_near(&group->y, reach, shape->ny, shape->boundary);
    }
}

/* `part` starts at 0. It is twice the next row, plus 1 for its bins beyond the edge of a torus. */
RULE bool next_range(const Group *group, const SpatialHash *hash, uint32_t *part, SlotRange *slots)
{
    const uint32_t bins = hash->shape.nx;
    const uint32_t end = group->xs.first + group->xs.count;
    if (*part / 2 == group->ys.count)
        return false;
    const uint32_t *start =
        hash->start + (size_t)bin_range_at(group->ys, *part / 2, hash->shape.ny) * bins;
    *slots = *part % 2 ? (SlotRange){start[0], start[end - bins]}
                       : (SlotRange){start[group->xs.first], start[MIN(end, bins)]};
    *part += end > bins ? 1 : 2;
    return true;
}

/* Sets the bits of each lane's squared distance to a point. They sort as the distances do. */
RULE void square_distances(const Selection *world, const Group *group, uint32_t x, uint32_t y,
                           Ints *bits)
{
    Floats dx = __builtin_convertvector((Ints)(x - group->x), Floats) * world->rules.length_unit;
    Floats dy = __builtin_convertvector((Ints)(y - group->y), Floats) * world->rules.length_unit;
    *bits = (Ints)(dx * dx + dy * dy);
}

/* What a lane of find_food gives if the plain search must decide. */
#define UNDECIDED (NOBODY - 1)

/* nearest_food for each lane, with the bits of its squared distance. Ties are left undecided. */
RULE void find_food(const Selection *world, const Group *group, const float *ranges,
                    uint32_t *nearest, uint32_t *squares)
{
    Floats range;
    memcpy(&range, ranges, sizeof range);
    Ints best = (Ints){0} + (int32_t)NOBODY;
    Ints least = (Ints)(range * range);
    Ints tied = {0};
    uint32_t part = 0;
    for (SlotRange slots; next_range(group, &world->food_hash, &part, &slots);) {
        for (uint32_t slot = slots.first; slot < slots.end; slot++) {
            Ints square;
            square_distances(world, group, world->sorted_food[slot].x, world->sorted_food[slot].y,
                             &square);
            Ints is_nearer = square < least;
            tied |= square == least;
            best = (best & ~is_nearer) | ((int32_t)slot & is_nearer);
            least = (least & ~is_nearer) | (square & is_nearer);
        }
    }
    best = (best & ~tied) | ((int32_t)UNDECIDED & tied);
    memcpy(nearest, &best, sizeof best);
    memcpy(squares, &least, sizeof least);
}

RULE float widest_touch(const SelectionRules *rules)
{
    return 2 * rules->range[RADIUS].max;
}

/* Flags each lane that may touch an organism besides itself. `x` and `y` are by slot. */
RULE void flag_touching(const Selection *world, const Group *group, const uint32_t *x,
                        const uint32_t *y, uint8_t *flags)
{
    const float distance = widest_touch(&world->rules);
    const int32_t limit = (int32_t)bits_of_float(distance * distance) + 1;
    Ints count = {0};
    uint32_t part = 0;
    for (SlotRange slots; next_range(group, &world->hash, &part, &slots);) {
        for (uint32_t slot = slots.first; slot < slots.end; slot++) {
            Ints square;
            square_distances(world, group, x[slot], y[slot], &square);
            count -= square < limit;
        }
    }
    Flags touches = __builtin_convertvector(-(count != 1), Flags);
    memcpy(flags, &touches, sizeof touches);
}
