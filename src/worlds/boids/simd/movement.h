/* fly_prey of flocking.h in vectors, with identical results, compiled once for each vector width.
 * Except for the pair loop, the loops call the scalar rules and the compiler vectorises them. */
#pragma once

#include "worlds/boids/simd/fleeing.h"
#include "worlds/boids/simd/loops.h"
#include "worlds/boids/simd/separation.h"

SIMD void group_add_candidates(const Boids *boids, Group *group, const Candidates *list)
{
    Queries queries;
    PairFlags flags;
    LaneTerms cohesion, alignment;
    IndexList close, borderline;
    queries_init(boids, group, &queries);
    group_prefetch_next(boids, group); /* the pair loop hides the latency */
    pair_loop(list, &queries, &flags, &cohesion, &alignment);
    list_flagged(list, &flags, group, &close, &borderline);
    recheck_borderline(&queries, list, &flags, &borderline, &cohesion, &alignment);
    EACH_LANE (lane) {
        sums_add(&group->cohesion, lane, terms_at(&cohesion, lane), -DETAIL);
        sums_add(&group->alignment, lane, terms_at(&alignment, lane), -1);
    }
    group_add_close_terms(boids, group, list, &queries, &flags, &close);
}

/* Up to this many prey, testing them all is faster than listing slot ranges. */
enum { FEW_PREY = 1024 };

SIMD void group_add_prey_terms(const Boids *boids, Group *group)
{
    EACH_LANE (lane) { /* the pair loop counts each prey's own velocity, so cancel it */
        Vec3 own = flock_velocity(&boids->sorted, group->first + lane);
        sums_add(&group->alignment, lane, alignment_term(&boids->rules, own), -1);
    }
    /* If 16 bits span the world, the box test is valid for any slot, however distant. */
    bool any_slot = boids->rules.coarse_bits == 16;
    uint32_t max_gap = any_slot ? SHORTS / 2 : 0;
    SlotRanges ranges;
    if (any_slot && spatial_active_count(&boids->prey_hash) <= FEW_PREY)
        ranges_start_all(&ranges, &boids->prey_hash);
    else
        ranges_start(&ranges, &boids->prey_hash, group->centre, group->half, group->reach);
    while (ranges_refill(&ranges, &boids->prey_hash, max_gap)) {
        Candidates list;
        collect_candidates(boids, group, &ranges, &list);
        group_add_candidates(boids, group, &list);
    }
}

SIMD void group_move(const Boids *boids, const Group *group)
{
    uint32_t id[LANES], x[LANES], y[LANES], z[LANES];
    float vx[LANES], vy[LANES], vz[LANES];
    const Flock moved = {id, x, y, z, vx, vy, vz};
    const size_t first = group->first;
    EACH_LANE (lane) {
        PreyGenes genes = {{group->gene[0][lane], group->gene[1][lane], group->gene[2][lane],
                            group->gene[3][lane]}};
        Vec3 velocity = next_velocity(
            &boids->rules, flock_velocity(&boids->sorted, first + lane), genes,
            sums_vector(&group->separation, lane), sums_vector(&group->alignment, lane),
            sums_vector(&group->cohesion, lane), sums_vector(&group->fleeing, lane));
        Point at = moved_by(&boids->rules, flock_point(&boids->sorted, first + lane), velocity);
        flock_set(&moved, lane, boids->sorted.id[first + lane], at, velocity);
    }
    if (group->count == LANES) {
        EACH_LANE (lane)
            flock_copy(&boids->prey, first + lane, &moved, lane);
        memset(boids->alive + first, 1, LANES);
        return;
    }
    for (size_t lane = 0; lane < group->count; lane++) {
        flock_copy(&boids->prey, first + lane, &moved, lane);
        boids->alive[first + lane] = 1;
    }
}

/* Shortens a group that is spread too widely for 16 bits. If less than a quarter would remain, it
 * leaves the group whole and returns false. */
SIMD bool group_fit(const Boids *boids, Group *group)
{
    uint32_t whole = group->count;
    for (; 4 * group->count >= whole && group->count > 0; group->count /= 2) {
        group_enclose(boids, group);
        float half = MAX(group->half.x, MAX(group->half.y, group->half.z));
        if (fits_16_bits(boids, half + group->reach) &&
            rough_limit(&boids->rules, group->reach * boids->rules.world_size) <= INT16_MAX)
            return true;
    }
    group->count = whole;
    return false;
}

SIMD void group_sum_scalar(const Boids *boids, Group *group)
{
    for (uint32_t lane = 0; lane < group->count; lane++) {
        SteeringSums sums = steering_sums(boids, group->first + lane, 0, 1);
        sums_set(&group->separation, lane, sums.separation);
        sums_set(&group->alignment, lane, sums.alignment);
        sums_set(&group->cohesion, lane, sums.cohesion);
        sums_set(&group->fleeing, lane, sums.fleeing);
    }
}

SIMD void fly_groups(const PhaseArgs *args, uint32_t first, uint32_t end)
{
    const Boids boids = *(const Boids *)args->state;
    uint32_t last = MIN(end * GROUP, spatial_active_count(&boids.prey_hash));
    Group group;
    for (uint32_t slot = first * GROUP; slot < last; slot += group.count) {
        group_start(&group, &boids, slot, MIN(last - slot, LANES));
        if (group_fit(&boids, &group)) {
            group_add_prey_terms(&boids, &group);
            if (boids.ledger->hunting)
                group_add_predator_terms(&boids, &group);
        } else {
            group_sum_scalar(&boids, &group);
        }
        group_move(&boids, &group);
    }
}
