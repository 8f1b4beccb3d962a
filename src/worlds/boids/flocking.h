/* How a prey sees its neighbours, steers and moves.
 *
 * Each neighbour's term is rounded to an integer before it is added, so the sums are the same in
 * any order. Each sum has a scale of its own, chosen so that the farthest neighbour still counts
 * and the sum over the largest flock stays below 2^53:
 *
 *   cohesion    offsets on the coarse grid, which also decides who is in view;   term < 2^23
 *               to 1/256 of a step for those within the separation range
 *   alignment   velocities, in 1/16384 of the top speed                          term < 2^15
 *   separation  r / |r|^2 at full resolution                                     term < 1.01 x 2^26
 *   fleeing     r / |r|^3 at full resolution; 2^14 counts at the widest vision   term < 2^31 */
#pragma once

#include "worlds/boids/state.h"

/* The separation term stops growing below this distance. */
#define CONTACT_DISTANCE 0.0625F

typedef struct {
    int32_t x, y, z;
} Term;

typedef struct {
    int64_t x, y, z;
} Sum;

/* One prey's sums over all that it sees. Separation and fleeing point toward the others. */
typedef struct {
    Sum separation, alignment, cohesion, fleeing;
} SteeringSums;

RULE Term term_of(Vec3 v, float scale)
{
    return LITERAL(Term, (int32_t)(v.x * scale), (int32_t)(v.y * scale), (int32_t)(v.z * scale));
}

RULE Term term_add(Term a, Term b)
{
    return LITERAL(Term, a.x + b.x, a.y + b.y, a.z + b.z);
}

RULE Term term_scale(Term term, int32_t factor)
{
    return LITERAL(Term, term.x * factor, term.y * factor, term.z * factor);
}

RULE Term term_if(Term term, bool keep)
{
    int32_t mask = -(int32_t)keep;
    return LITERAL(Term, term.x & mask, term.y & mask, term.z & mask);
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

RULE Term cohesion_term(const BoidRules *rules, Point from, Point to)
{
    return LITERAL(Term, coarse_along(rules, from.x, to.x), coarse_along(rules, from.y, to.y),
                   coarse_along(rules, from.z, to.z));
}

enum { DETAIL = 256 };

RULE int32_t detail_along(const BoidRules *rules, uint32_t coordinate)
{
    return (int32_t)((coordinate & ~(~0U << rules->coarse_bits)) * DETAIL >> rules->coarse_bits);
}

/* The part of the offset that cohesion_term drops, in 1/DETAIL of a coarse step. */
RULE Term cohesion_detail(const BoidRules *rules, Point from, Point to)
{
    return LITERAL(Term, detail_along(rules, to.x) - detail_along(rules, from.x),
                   detail_along(rules, to.y) - detail_along(rules, from.y),
                   detail_along(rules, to.z) - detail_along(rules, from.z));
}

/* A neighbour is in view if its cohesion term's squared length is below this limit (at least 1). */
RULE uint32_t coarse_limit(const BoidRules *rules, float vision)
{
    float steps = vision / rules->coarse_unit;
    float halved = MIN(0.5F * steps * steps, 0x1.ep30F); /* beyond the far corner of the torus */
    return 2 * (uint32_t)(int32_t)halved + 1;
}

RULE bool in_view(Term cohesion, uint32_t limit)
{
    return (int64_t)cohesion.x * cohesion.x + (int64_t)cohesion.y * cohesion.y +
               (int64_t)cohesion.z * cohesion.z <
           limit;
}

RULE int32_t wrap_16(uint32_t value)
{
    return (int32_t)(value << 16) >> 16;
}

/* The squared length of a term whose components fit in 16 bits. */
RULE uint32_t square_of_16(Term offset)
{
    return (uint32_t)(offset.x * offset.x) + (uint32_t)(offset.y * offset.y) +
           (uint32_t)(offset.z * offset.z);
}

/* The search radius for neighbours in view, as a fraction of the side. Rounding to the coarse grid
 * can bring a neighbour up to sqrt(3) steps nearer. */
RULE float view_reach(const BoidRules *rules, float vision)
{
    return (vision + 3 * rules->coarse_unit) / rules->world_size;
}

/* In a large world, 16-bit coarse coordinates wrap more than once, so a distant prey can appear to
 * be in view. Returns true if a search of this reach cannot meet such a prey. */
RULE bool fits_16_bits(const Boids *boids, float reach)
{
    const BoidRules *rules = &boids->rules;
    const SpatialShape *shape = &boids->prey_hash.shape;
    float window = 0x1p16F * rules->coarse_unit / rules->world_size;
    float bin = 1 / (float)MIN(MIN(shape->nx, shape->ny), shape->nz);
    return rules->coarse_bits == 16 || 2 * reach + bin < 0.97F * window;
}

RULE int32_t alignment_along(const BoidRules *rules, float speed)
{
    /* Just after prey_speed has been lowered, a prey may be faster than the top speed. */
    float value = speed * rules->alignment_scale;
    return (int32_t)CLAMP(value, -32767.0F, 32767.0F);
}

RULE Term alignment_term(const BoidRules *rules, Vec3 velocity)
{
    return LITERAL(Term, alignment_along(rules, velocity.x), alignment_along(rules, velocity.y),
                   alignment_along(rules, velocity.z));
}

RULE float separation_range(const BoidRules *rules, float vision)
{
    return MIN(rules->separation_radius, vision);
}

RULE Term separation_term(Vec3 offset, float radius)
{
    float square = vec3_dot(offset, offset);
    float scale = (CONTACT_DISTANCE * 0x1p26F) / MAX(square, CONTACT_DISTANCE * CONTACT_DISTANCE);
    return term_of(offset, is_within(offset, radius) ? scale : 0);
}

RULE Term fleeing_term(const BoidRules *rules, Vec3 offset, float vision)
{
    float square = vec3_dot(offset, offset);
    float nearest = rules->flee_min_range * rules->flee_min_range;
    float clamped = MAX(square, nearest);
    float scale = nearest * 0x1p30F / (clamped * sqrtf(clamped));
    return term_of(offset, is_within(offset, vision) ? scale : 0);
}

RULE void add_close_terms(const BoidRules *rules, Point at, Point there, float radius,
                          SteeringSums *sums)
{
    Vec3 offset = offset_between(rules, at, there);
    if (is_within(offset, radius)) {
        sum_add(&sums->separation, separation_term(offset, radius));
        sum_add(&sums->cohesion, cohesion_detail(rules, at, there));
    }
}

/* `lanes` threads can share the search: each takes every `lanes`th neighbour, from `lane` on. */
RULE void add_prey_terms(const Boids *boids, uint32_t self, float vision, uint32_t lane,
                         uint32_t lanes, SteeringSums *sums)
{
    const BoidRules *rules = &boids->rules;
    Point at = flock_point(&boids->sorted, self);
    uint32_t limit = coarse_limit(rules, vision);
    float radius = separation_range(rules, vision);

    Search search = search_around(&boids->prey_hash, at, view_reach(rules, vision));
    for (SlotRange slots; search_next(&search, &boids->prey_hash, &slots);) {
        for (uint32_t other = slots.first + lane; other < slots.end; other += lanes) {
            Point there = flock_point(&boids->sorted, other);
            Term cohesion = cohesion_term(rules, at, there);
            add_close_terms(rules, at, there, radius, sums);
            if (other != self && in_view(cohesion, limit)) {
                sum_add(&sums->cohesion, term_scale(cohesion, DETAIL));
                sum_add(&sums->alignment,
                        alignment_term(rules, flock_velocity(&boids->sorted, other)));
            }
        }
    }
}

RULE void add_threat(const BoidRules *rules, Point at, Point threat, float vision, Sum *fleeing)
{
    Vec3 offset = offset_between(rules, at, threat);
    if (is_within(offset, vision))
        sum_add(fleeing, fleeing_term(rules, offset, vision));
}

RULE void add_predator_terms(const Boids *boids, uint32_t self, float vision, uint32_t lane,
                             uint32_t lanes, SteeringSums *sums)
{
    const BoidRules *rules = &boids->rules;
    Point at = flock_point(&boids->sorted, self);
    Search search = search_around(&boids->predator_hash, at, vision / rules->world_size);
    for (SlotRange slots; search_next(&search, &boids->predator_hash, &slots);) {
        for (uint32_t other = slots.first + lane; other < slots.end; other += lanes)
            add_threat(rules, at, boids->threats[other], vision, &sums->fleeing);
    }
}

RULE SteeringSums steering_sums(const Boids *boids, uint32_t self, uint32_t lane, uint32_t lanes)
{
    float vision = boids->prey_genes[boids->sorted.id[self]].gene[GENE_PREY_VISION];
    SteeringSums sums = {{0, 0, 0}, {0, 0, 0}, {0, 0, 0}, {0, 0, 0}};
    add_prey_terms(boids, self, vision, lane, lanes, &sums);
    if (boids->ledger->hunting)
        add_predator_terms(boids, self, vision, lane, lanes, &sums);
    return sums;
}

/* Reynolds's steering force toward `desired`, times `weight`. The components of `desired` are
 * integers, so its length is 0 or at least 1. */
RULE Vec3 steer(const BoidRules *rules, Vec3 velocity, Vec3 desired, float weight)
{
    float length = vec3_length(desired);
    Vec3 change = vec3_sub(vec3_scale(desired, rules->prey_speed / MAX(length, 1.0F)), velocity);
    float size = vec3_length(change);
    float allowed = rules->steering_force / MAX(size, MIN_LENGTH);
    return vec3_scale(change, length > 0 ? weight * MIN(allowed, 1.0F) : 0);
}

RULE Vec3 clamp_speed(const BoidRules *rules, Vec3 velocity)
{
    float speed = vec3_length(velocity);
    float clamped = CLAMP(speed, rules->prey_min_speed, rules->prey_speed);
    Vec3 scaled = vec3_scale(velocity, clamped / MAX(speed, MIN_LENGTH));
    /* A prey at rest has no heading, so it sets off along x. */
    scaled.x = speed < MIN_LENGTH ? clamped : scaled.x;
    return scaled;
}

RULE Vec3 next_velocity(const BoidRules *rules, Vec3 velocity, PreyGenes genes, Vec3 separation,
                        Vec3 alignment, Vec3 cohesion, Vec3 fleeing)
{
    Vec3 separate = steer(rules, velocity, vec3_scale(separation, -1),
                          genes.gene[GENE_SEPARATION] * rules->separation_gain);
    Vec3 align =
        steer(rules, velocity, alignment, genes.gene[GENE_ALIGNMENT] * rules->alignment_gain);
    Vec3 cohere =
        steer(rules, velocity, cohesion, genes.gene[GENE_COHESION] * rules->cohesion_gain);
    Vec3 flee = steer(rules, velocity, vec3_scale(fleeing, -1), rules->flee_weight);
    return clamp_speed(
        rules, vec3_add(velocity, vec3_add(vec3_add(separate, align), vec3_add(cohere, flee))));
}

RULE void steer_and_move(const Boids *boids, uint32_t self, Vec3 separation, Vec3 alignment,
                         Vec3 cohesion, Vec3 fleeing)
{
    uint32_t id = boids->sorted.id[self];
    Vec3 velocity = next_velocity(&boids->rules, flock_velocity(&boids->sorted, self),
                                  boids->prey_genes[id], separation, alignment, cohesion, fleeing);
    flock_set(&boids->prey, self, id,
              moved_by(&boids->rules, flock_point(&boids->sorted, self), velocity), velocity);
    boids->alive[self] = 1;
}

RULE void move_prey(const Boids *boids, uint32_t self, const SteeringSums *sums)
{
    steer_and_move(boids, self, sum_vector(sums->separation), sum_vector(sums->alignment),
                   sum_vector(sums->cohesion), sum_vector(sums->fleeing));
}

/* Dead prey sort into the last slots, and stay where they died. */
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
    SteeringSums sums = steering_sums(boids, (uint32_t)slot, 0, 1);
    move_prey(boids, (uint32_t)slot, &sums);
}
