/* How a prey sees its neighbours, steers and moves.
 *
 * Each neighbour's term is rounded to an integer before it is added, so the sums are the same in
 * any order. Each sum has a scale of its own, chosen so that the farthest neighbour still counts
 * and the largest crowd stays below 2^53:
 *
 *   cohesion    offsets on the coarse grid, which also decides who is in view;   term < 2^23
 *               to 1/256 of a step for those near enough to crowd
 *   alignment   velocities, in 1/16384 of the top speed                          term < 2^15
 *   separation  r / |r|^2 at full resolution                                     term < 1.01 x 2^26
 *   fleeing     r / |r|^3 at full resolution; 2^14 counts at the widest vision   term < 2^31 */
#pragma once

#include "worlds/boids/state.h"

/* Prey nearer than this are touching, and push each other no harder. */
#define TOUCHING 0.0625F

typedef struct {
    int32_t x, y, z;
} Term;

typedef struct {
    int64_t x, y, z;
} Sum;

/* Everything that one prey sees. Separation and fleeing are summed toward the others. */
typedef struct {
    Sum crowding, heading, company, danger;
} Sight;

RULE Term term_of(Vec3 v, float scale)
{
    Term term = {(int32_t)(v.x * scale), (int32_t)(v.y * scale), (int32_t)(v.z * scale)};
    return term;
}

RULE Term term_add(Term a, Term b)
{
    Term sum = {a.x + b.x, a.y + b.y, a.z + b.z};
    return sum;
}

RULE Term term_scale(Term term, int32_t factor)
{
    Term scaled = {term.x * factor, term.y * factor, term.z * factor};
    return scaled;
}

RULE Term term_if(Term term, bool counts)
{
    int32_t mask = -(int32_t)counts;
    Term kept = {term.x & mask, term.y & mask, term.z & mask};
    return kept;
}

RULE void sum_add(Sum *sum, Term term)
{
    sum->x += term.x;
    sum->y += term.y;
    sum->z += term.z;
}

RULE Vec3 sum_vector(Sum sum)
{
    return vec3((float)sum.x, (float)sum.y, (float)sum.z);
}

RULE int32_t coarse_along(const BoidRules *rules, uint32_t from, uint32_t to)
{
    uint32_t kept = ~0U << rules->coarse_bits;
    return (int32_t)((to & kept) - (from & kept)) >> rules->coarse_bits;
}

RULE Term company_term(const BoidRules *rules, Point from, Point to)
{
    Term term = {coarse_along(rules, from.x, to.x), coarse_along(rules, from.y, to.y),
                 coarse_along(rules, from.z, to.z)};
    return term;
}

enum { DETAIL = 256 };

RULE int32_t detail_along(const BoidRules *rules, uint32_t coordinate)
{
    return (int32_t)((coordinate & ~(~0U << rules->coarse_bits)) * DETAIL >> rules->coarse_bits);
}

/* What the company term leaves out, in 1/DETAIL of its steps. */
RULE Term company_detail(const BoidRules *rules, Point from, Point to)
{
    Term term = {detail_along(rules, to.x) - detail_along(rules, from.x),
                 detail_along(rules, to.y) - detail_along(rules, from.y),
                 detail_along(rules, to.z) - detail_along(rules, from.z)};
    return term;
}

/* A neighbour is in view if the square of its company term is below this, which is at least 1. */
RULE uint32_t coarse_limit(const BoidRules *rules, float vision)
{
    float steps = vision / rules->coarse_unit;
    float halved = MIN(0.5F * steps * steps, 0x1.ep30F); /* beyond the far corner of the torus */
    return 2 * (uint32_t)(int32_t)halved + 1;
}

RULE bool in_view(Term company, uint32_t limit)
{
    return (int64_t)company.x * company.x + (int64_t)company.y * company.y +
               (int64_t)company.z * company.z <
           limit;
}

RULE int32_t wrap_16(uint32_t value)
{
    return (int32_t)(value << 16) >> 16;
}

/* The same square, for a term of 16 bits. */
RULE uint32_t square_of_16(Term way)
{
    return (uint32_t)(way.x * way.x) + (uint32_t)(way.y * way.y) + (uint32_t)(way.z * way.z);
}

/* How far to search for those in view, as a fraction of the side. The coarse grid can bring a
 * neighbour up to the root of 3 steps nearer. */
RULE float view_reach(const BoidRules *rules, float vision)
{
    return (vision + 3 * rules->coarse_unit) / rules->world_size;
}

/* In a wide world the coarse grid wraps more than once in 16 bits. Is the search too short to reach
 * a prey so far off that it would then seem to be in view? */
RULE bool fits_16_bits(const Boids *boids, float reach)
{
    const BoidRules *rules = &boids->rules;
    const SpatialShape *shape = &boids->prey_hash.shape;
    float window = 0x1p16F * rules->coarse_unit / rules->world_size;
    float bin = 1 / (float)MIN(MIN(shape->nx, shape->ny), shape->nz);
    return rules->coarse_bits == 16 || 2 * reach + bin < 0.97F * window;
}

RULE int32_t heading_along(const BoidRules *rules, float speed)
{
    /* Just after prey_speed has been lowered, a prey may be faster than the top speed. */
    float counts = speed * rules->heading_scale;
    return (int32_t)CLAMP(counts, -32767.0F, 32767.0F);
}

RULE Term heading_term(const BoidRules *rules, Vec3 velocity)
{
    Term term = {heading_along(rules, velocity.x), heading_along(rules, velocity.y),
                 heading_along(rules, velocity.z)};
    return term;
}

RULE float crowding_radius(const BoidRules *rules, float vision)
{
    return MIN(rules->separation_radius, vision);
}

RULE Term crowding_term(Vec3 offset, float radius)
{
    float square = vec3_dot(offset, offset);
    float scale = (TOUCHING * 0x1p26F) / MAX(square, TOUCHING * TOUCHING);
    return term_of(offset, is_within(offset, radius) ? scale : 0);
}

RULE Term danger_term(const BoidRules *rules, Vec3 offset, float vision)
{
    float square = vec3_dot(offset, offset);
    float nearest = rules->alarm_range * rules->alarm_range;
    float held = MAX(square, nearest);
    float scale = nearest * 0x1p30F / (held * sqrtf(held));
    return term_of(offset, is_within(offset, vision) ? scale : 0);
}

RULE void look_closely_at(const BoidRules *rules, Point at, Point there, float radius, Sight *sight)
{
    Vec3 offset = offset_between(rules, at, there);
    if (is_within(offset, radius)) {
        sum_add(&sight->crowding, crowding_term(offset, radius));
        sum_add(&sight->company, company_detail(rules, at, there));
    }
}

/* Threads may share the looking: this one takes every `lanes`th neighbour, from number `lane`. */
RULE void look_at_prey(const Boids *boids, uint32_t self, float vision, uint32_t lane,
                       uint32_t lanes, Sight *sight)
{
    const BoidRules *rules = &boids->rules;
    Point at = flock_point(&boids->sorted, self);
    uint32_t limit = coarse_limit(rules, vision);
    float radius = crowding_radius(rules, vision);

    Search search = search_around(&boids->prey_hash, at, view_reach(rules, vision));
    for (SlotRange slots; search_next(&search, &boids->prey_hash, &slots);) {
        for (uint32_t other = slots.first + lane; other < slots.end; other += lanes) {
            Point there = flock_point(&boids->sorted, other);
            Term company = company_term(rules, at, there);
            look_closely_at(rules, at, there, radius, sight);
            if (other != self && in_view(company, limit)) {
                sum_add(&sight->company, term_scale(company, DETAIL));
                sum_add(&sight->heading,
                        heading_term(rules, flock_velocity(&boids->sorted, other)));
            }
        }
    }
}

RULE void look_at_predators(const Boids *boids, uint32_t self, float vision, uint32_t lane,
                            uint32_t lanes, Sight *sight)
{
    const BoidRules *rules = &boids->rules;
    Point at = flock_point(&boids->sorted, self);
    Search search = search_around(&boids->predator_hash, at, vision / rules->world_size);
    for (SlotRange slots; search_next(&search, &boids->predator_hash, &slots);) {
        for (uint32_t other = slots.first + lane; other < slots.end; other += lanes) {
            Vec3 offset = offset_between(rules, at, boids->threats[other]);
            if (is_within(offset, vision))
                sum_add(&sight->danger, danger_term(rules, offset, vision));
        }
    }
}

RULE Sight look_around(const Boids *boids, uint32_t self, uint32_t lane, uint32_t lanes)
{
    float vision = boids->prey_genes[boids->sorted.id[self]].gene[GENE_PREY_VISION];
    Sight sight = {{0, 0, 0}, {0, 0, 0}, {0, 0, 0}, {0, 0, 0}};
    look_at_prey(boids, self, vision, lane, lanes, &sight);
    if (boids->ledger->hunting)
        look_at_predators(boids, self, vision, lane, lanes, &sight);
    return sight;
}

/* Reynolds's steering force toward `wish`, times `weight`. A wish is whole numbers, so its length
 * is 0 or at least 1. */
RULE Vec3 steer(const BoidRules *rules, Vec3 velocity, Vec3 wish, float weight)
{
    float length = vec3_length(wish);
    Vec3 change = vec3_sub(vec3_scale(wish, rules->prey_speed / MAX(length, 1.0F)), velocity);
    float size = vec3_length(change);
    float allowed = rules->steering_force / MAX(size, NO_LENGTH);
    return vec3_scale(change, length > 0 ? weight * MIN(allowed, 1.0F) : 0);
}

RULE Vec3 hold_speed(const BoidRules *rules, Vec3 velocity)
{
    float speed = vec3_length(velocity);
    float held = CLAMP(speed, rules->prey_min_speed, rules->prey_speed);
    Vec3 scaled = vec3_scale(velocity, held / MAX(speed, NO_LENGTH));
    /* A prey at rest has no heading, so it sets off along x. */
    scaled.x = speed < NO_LENGTH ? held : scaled.x;
    return scaled;
}

RULE Vec3 next_velocity(const BoidRules *rules, Vec3 velocity, PreyGenes genes, Vec3 crowding,
                        Vec3 heading, Vec3 company, Vec3 danger)
{
    Vec3 separate = steer(rules, velocity, vec3_scale(crowding, -1),
                          genes.gene[GENE_SEPARATION] * rules->separation_gain);
    Vec3 align =
        steer(rules, velocity, heading, genes.gene[GENE_ALIGNMENT] * rules->alignment_gain);
    Vec3 cohere = steer(rules, velocity, company, genes.gene[GENE_COHESION] * rules->cohesion_gain);
    Vec3 flee = steer(rules, velocity, vec3_scale(danger, -1), rules->flee_weight);
    return hold_speed(
        rules, vec3_add(velocity, vec3_add(vec3_add(separate, align), vec3_add(cohere, flee))));
}

RULE void move_prey(const Boids *boids, uint32_t self, const Sight *sight)
{
    uint32_t id = boids->sorted.id[self];
    Vec3 velocity =
        next_velocity(&boids->rules, flock_velocity(&boids->sorted, self), boids->prey_genes[id],
                      sum_vector(sight->crowding), sum_vector(sight->heading),
                      sum_vector(sight->company), sum_vector(sight->danger));
    flock_set(&boids->prey, self, id,
              moved_by(&boids->rules, flock_point(&boids->sorted, self), velocity), velocity);
    boids->alive[self] = 1;
}

/* The dead keep the last slots, and stay where they fell. */
RULE void keep_dead_prey(const Boids *boids, size_t slot)
{
    flock_copy(&boids->prey, slot, &boids->sorted, slot);
    boids->alive[slot] = 0;
}

RULE void locate_prey(const Boids *boids, Tick tick UNUSED, size_t row)
{
    uint32_t bin = spatial_bin(&boids->prey_hash, flock_point(&boids->prey, row));
    boids->prey_hash.bin[row] = boids->alive[row] ? bin : spatial_bins(&boids->prey_hash);
}

RULE void place_prey(const Boids *boids, Tick tick UNUSED, size_t row)
{
    flock_copy(&boids->sorted, spatial_slot(&boids->prey_hash, row), &boids->prey, row);
}

RULE void fly_prey(const Boids *boids, Tick tick UNUSED, size_t slot)
{
    if (slot >= spatial_active_count(&boids->prey_hash)) {
        keep_dead_prey(boids, slot);
        return;
    }
    Sight sight = look_around(boids, (uint32_t)slot, 0, 1);
    move_prey(boids, (uint32_t)slot, &sight);
}
