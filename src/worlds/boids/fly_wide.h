/* The prey's flight in vectors, bit for bit as flocking.h has it. It is compiled once for each
 * width. Apart from the glance, the loops call the rules, for the compiler to vectorise. */
#pragma once

#include "worlds/boids/cpu.h"
#include "worlds/boids/glance.h"

enum { MOST_CROWDERS = 31 }; /* whose terms 32 bits can add up */

WIDE void crowd_from(const Boids *boids, Group *group, const uint32_t *slots, size_t count)
{
    const BoidRules *rules = &boids->rules;
    float radius[LANES];
    Terms own;
    EACH_LANE (lane) {
        radius[lane] = crowding_radius(rules, group->gene[GENE_PREY_VISION][lane]);
        terms_set(&own, lane, company_detail(rules, group_point(group, lane), (Point){0}));
    }
    Terms crowding = {0}, detail = {0};
    for (size_t i = 0; i < count; i++) {
        Point there = flock_point(&boids->sorted, slots[i]);
        Term its = company_detail(rules, (Point){0}, there);
        EACH_LANE (lane) {
            Vec3 offset = offset_between(rules, group_point(group, lane), there);
            terms_add(&crowding, lane, crowding_term(offset, radius[lane]));
            terms_add(
                &detail, lane,
                term_if(term_add(terms_at(&own, lane), its), is_within(offset, radius[lane])));
        }
    }
    EACH_LANE (lane) {
        sums_add(&group->crowding, lane, terms_at(&crowding, lane), 1);
        sums_add(&group->company, lane, terms_at(&detail, lane), 1);
    }
}

WIDE void look_closely(const Boids *boids, Group *group, const Nearby *nearby, const Places *close)
{
    for (uint32_t done = 0; done < close->count; done += MOST_CROWDERS) {
        uint32_t slots[MOST_CROWDERS];
        size_t count = MIN(close->count - done, MOST_CROWDERS);
        for (size_t i = 0; i < count; i++) {
            slots[i] = nearby_slot(nearby, close->place[done + i]);
            __builtin_prefetch(boids->sorted.x + slots[i]);
            __builtin_prefetch(boids->sorted.y + slots[i]);
            __builtin_prefetch(boids->sorted.z + slots[i]);
        }
        crowd_from(boids, group, slots, count);
    }
}

WIDE void look_through(const Boids *boids, Group *group, const Nearby *nearby)
{
    Eyes eyes;
    Notes notes;
    Terms company, heading;
    Places close, unsure;
    open_eyes(boids, group, &eyes);
    for (size_t lane = 0; lane < LANES; lane++)
        __builtin_prefetch(&boids->prey_genes[boids->sorted.id[group->first + LANES + lane]], 0, 2);
    take_steps(nearby, &eyes, &notes, &company, &heading);
    find_noted(nearby, &notes, group, &close, &unsure);
    settle_doubts(&eyes, nearby, &notes, &unsure, &company, &heading);
    EACH_LANE (lane) {
        sums_add(&group->company, lane, terms_at(&company, lane), -DETAIL);
        sums_add(&group->heading, lane, terms_at(&heading, lane), -1);
    }
    look_closely(boids, group, nearby, &close);
}

WIDE void group_look_at_prey(const Boids *boids, Group *group)
{
    EACH_LANE (lane) { /* the glance counts each one's own heading too */
        Vec3 own = flock_velocity(&boids->sorted, group->first + lane);
        sums_add(&group->heading, lane, heading_term(&boids->rules, own), -1);
    }
    /* Where 16 bits span the world, the sieve can be trusted with any slot. */
    uint32_t leap = boids->rules.coarse_bits == 16 ? SHORTS / 2 : 0;
    Strips strips;
    strips_start(&strips, &boids->prey_hash, group->centre, group->half, group->reach);
    while (strips_list(&strips, &boids->prey_hash, leap)) {
        Nearby nearby;
        sift(boids, group, &strips, &nearby);
        look_through(boids, group, &nearby);
    }
}

/* The terms are summed in halves, of which 32 bits can add up many. */
WIDE void flee_from(const Boids *boids, Group *group, const Point *threats, uint64_t near)
{
    Terms high = {0}, low = {0};
    for (; near; near &= near - 1) {
        Point threat = threats[__builtin_ctzll(near)];
        EACH_LANE (lane) {
            Vec3 offset = offset_between(&boids->rules, group_point(group, lane), threat);
            Term term = danger_term(&boids->rules, offset, group->gene[GENE_PREY_VISION][lane]);
            terms_add(&high, lane, (Term){term.x >> 16, term.y >> 16, term.z >> 16});
            terms_add(&low, lane, (Term){term.x & 0xffff, term.y & 0xffff, term.z & 0xffff});
        }
    }
    EACH_LANE (lane) {
        sums_add(&group->danger, lane, terms_at(&high, lane), 1 << 16);
        sums_add(&group->danger, lane, terms_at(&low, lane), 1);
    }
}

WIDE float gap_along(uint32_t centre, float half, uint32_t coordinate)
{
    float gap = fabsf(spatial_offset(centre, coordinate, SPACE_TORUS) * 0x1p-32F) - half;
    return gap + fabsf(gap); /* twice the gap, or 0 inside: a form that needs no branch */
}

/* Predators are sparse and their strips hold many that are out of view, so those are sifted out. */
WIDE void group_look_at_predators(const Boids *boids, Group *group)
{
    enum { SIEVE = 64 };
    Search search =
        search_around_box(&boids->predator_hash, group->centre, group->half, group->reach);
    for (Strip strip; search_next(&search, &boids->predator_hash, &strip);) {
        for (uint32_t first = strip.first; first < strip.end; first += SIEVE) {
            uint32_t count = MIN(strip.end - first, SIEVE);
            uint32_t near[SIEVE];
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
                bits |= (uint64_t)ints_not_zero(near + i) << i;
            flee_from(boids, group, boids->threats + first, _bzhi_u64(bits, count));
        }
    }
}

WIDE void group_move(const Boids *boids, const Group *group)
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
WIDE bool group_fit(const Boids *boids, Group *group)
{
    uint32_t whole = group->count;
    for (; 4 * group->count >= whole && group->count > 0; group->count /= 2) {
        group_enclose(boids, group);
        float half = MAX(group->half.x, MAX(group->half.y, group->half.z));
        if (fits_16_bits(boids, half + group->reach) &&
            rough_limit(&boids->rules, group->reach * boids->rules.side) <= INT16_MAX)
            return true;
    }
    group->count = whole;
    return false;
}

WIDE void group_look_one_by_one(const Boids *boids, Group *group)
{
    for (uint32_t lane = 0; lane < group->count; lane++) {
        Sight sight = look_around(boids, group->first + lane, 0, 1);
        sums_set(&group->crowding, lane, sight.crowding);
        sums_set(&group->heading, lane, sight.heading);
        sums_set(&group->company, lane, sight.company);
        sums_set(&group->danger, lane, sight.danger);
    }
}

WIDE void fly_groups(const Job *job, uint32_t first, uint32_t end)
{
    const Boids boids = *(const Boids *)job->state;
    uint32_t last = MIN(end * GROUP, spatial_present(&boids.prey_hash));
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
