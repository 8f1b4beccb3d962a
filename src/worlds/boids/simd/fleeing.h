/* add_predator_terms of flocking.h in vectors, for a whole group. */
#pragma once

#include "worlds/boids/simd/group.h"

SIMD Ints low_part(Ints whole, Ints high)
{
    return (Ints)((Words)whole - ((Words)high << 16));
}

/* A 32-bit sum of these terms wraps, so their top halves are summed as well. The two sums together
 * give the exact total. */
SIMD void add_fleeing_terms(const Boids *boids, Group *group, const Point *threats, uint64_t near)
{
    LaneTerms high = {0}, whole = {0};
    for (; near; near &= near - 1) {
        Point threat = threats[__builtin_ctzll(near)];
        LaneTerms terms;
        EACH_LANE (lane) {
            Vec3 offset = offset_between(&boids->rules, group_point(group, lane), threat);
            terms_set(&terms, lane,
                      fleeing_term(&boids->rules, offset, group->gene[GENE_PREY_VISION][lane]));
        }
        high = terms_sum(high, (LaneTerms){terms.x >> 16, terms.y >> 16, terms.z >> 16});
        whole = terms_sum(whole, terms);
    }
    LaneTerms low = {low_part(whole.x, high.x), low_part(whole.y, high.y),
                     low_part(whole.z, high.z)};
    EACH_LANE (lane) {
        sums_add(&group->fleeing, lane, terms_at(&high, lane), 1 << 16);
        sums_add(&group->fleeing, lane, terms_at(&low, lane), 1);
    }
}

SIMD float gap_along(uint32_t centre, float half, uint32_t coordinate)
{
    float gap = fabsf(spatial_offset(centre, coordinate, SPACE_TORUS) * 0x1p-32F) - half;
    return gap + fabsf(gap); /* twice the gap, or 0 inside: a form that needs no branch */
}

/* Predators are sparse, so their slot ranges hold many that are out of view. A test against the
 * group's box removes those first. */
SIMD void group_add_predator_terms(const Boids *boids, Group *group)
{
    enum { BATCH = 64 };
    Search search =
        search_around_box(&boids->predator_hash, group->centre, group->half, group->reach);
    for (SlotRange slots; search_next(&search, &boids->predator_hash, &slots);) {
        for (uint32_t first = slots.first; first < slots.end; first += BATCH) {
            uint32_t count = MIN(slots.end - first, BATCH);
            uint32_t near[BATCH];
            INDEPENDENT
            for (size_t i = 0; i < count; i++) {
                Point at = boids->threats[first + i];
                Vec3 gap = vec3(gap_along(group->centre.x, group->half.x, at.x),
                                gap_along(group->centre.y, group->half.y, at.y),
                                gap_along(group->centre.z, group->half.z, at.z));
                near[i] = vec3_dot(gap, gap) <= 4 * search.reach * search.reach;
            }
            uint64_t bits = 0;
            for (uint32_t i = 0; i < count; i += 8)
                bits |= (uint64_t)nonzero_bits(near + i) << i;
            add_fleeing_terms(boids, group, boids->threats + first, _bzhi_u64(bits, count));
        }
    }
}
