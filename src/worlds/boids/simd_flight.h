/* The prey's flight in vectors, bit for bit as flocking.h has it. It is compiled once for each
 * width. Apart from the glance, the loops call the rules, for the compiler to vectorise. */
#pragma once

#include "worlds/boids/simd_fleeing.h"
#include "worlds/boids/simd_loops.h"
#include "worlds/boids/simd_separation.h"

SIMD void look_through(const Boids *boids, Group *group, const Nearby *nearby)
{
    Eyes eyes;
    Notes notes;
    Terms company, heading;
    Places close, unsure;
    open_eyes(boids, group, &eyes);
    group_prefetch_next(boids, group); /* the steps need no memory, so there is time to wait */
    take_steps(nearby, &eyes, &notes, &company, &heading);
    find_noted(nearby, &notes, group, &close, &unsure);
    settle_doubts(&eyes, nearby, &notes, &unsure, &company, &heading);
    EACH_LANE (lane) {
        sums_add(&group->company, lane, terms_at(&company, lane), -DETAIL);
        sums_add(&group->heading, lane, terms_at(&heading, lane), -1);
    }
    look_closely(boids, group, nearby, &eyes, &notes, &close);
}

/* So few are sifted faster than their strips are worked out. */
enum { FEW_PREY = 1024 };

SIMD void group_look_at_prey(const Boids *boids, Group *group)
{
    EACH_LANE (lane) { /* the glance counts each one's own heading too */
        Vec3 own = flock_velocity(&boids->sorted, group->first + lane);
        sums_add(&group->heading, lane, heading_term(&boids->rules, own), -1);
    }
    /* Where 16 bits span the world, the sieve can be trusted with any slot. */
    bool any_slot = boids->rules.coarse_bits == 16;
    uint32_t leap = any_slot ? SHORTS / 2 : 0;
    SlotRanges strips;
    if (any_slot && spatial_active_count(&boids->prey_hash) <= FEW_PREY)
        strips_start_whole(&strips, &boids->prey_hash);
    else
        strips_start(&strips, &boids->prey_hash, group->centre, group->half, group->reach);
    while (strips_list(&strips, &boids->prey_hash, leap)) {
        Nearby nearby;
        sift(boids, group, &strips, &nearby);
        look_through(boids, group, &nearby);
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
        Vec3 velocity =
            next_velocity(&boids->rules, flock_velocity(&boids->sorted, first + lane), genes,
                          sums_vector(&group->crowding, lane), sums_vector(&group->heading, lane),
                          sums_vector(&group->company, lane), sums_vector(&group->danger, lane));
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

/* Cuts a group short if it is spread too widely for 16 bits. Returns false, and leaves it whole, if
 * too little of it would be left. */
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

SIMD void group_look_one_by_one(const Boids *boids, Group *group)
{
    for (uint32_t lane = 0; lane < group->count; lane++) {
        Sight sight = look_around(boids, group->first + lane, 0, 1);
        sums_set(&group->crowding, lane, sight.crowding);
        sums_set(&group->heading, lane, sight.heading);
        sums_set(&group->company, lane, sight.company);
        sums_set(&group->danger, lane, sight.danger);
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
            group_look_at_prey(&boids, &group);
            if (boids.ledger->hunting)
                group_look_at_predators(&boids, &group);
        } else {
            group_look_one_by_one(&boids, &group);
        }
        group_move(&boids, &group);
    }
}
