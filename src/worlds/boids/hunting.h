/* How a predator chases, attacks and kills. */
#pragma once

#include "worlds/boids/state.h"

#define NO_PREY UINT32_MAX

typedef struct {
    uint32_t slot; /* NO_PREY if none is in range */
    float square;  /* the squared distance */
} Closest;

/* A tie goes to the lower id. */
RULE Closest closer_of(const Boids *boids, Closest best, Closest other)
{
    if (other.square != best.square || other.slot == NO_PREY || best.slot == NO_PREY)
        return other.square < best.square ? other : best;
    return boids->sorted.id[other.slot] < boids->sorted.id[best.slot] ? other : best;
}

/* `lanes` threads can share the search: each takes every `lanes`th prey, from `lane` on. */
RULE Closest closest_within(const Boids *boids, Point at, float range, uint32_t self, uint32_t lane,
                            uint32_t lanes)
{
    Closest best = {NO_PREY, range * range};
    Search search = search_around(&boids->prey_hash, at, range / boids->rules.world_size);
    for (SlotRange slots; search_next(&search, &boids->prey_hash, &slots);) {
        for (uint32_t slot = slots.first + lane; slot < slots.end; slot += lanes) {
            Vec3 offset = offset_between(&boids->rules, at, flock_point(&boids->sorted, slot));
            Closest other = {slot, vec3_dot(offset, offset)};
            if (other.square <= best.square && slot != self)
                best = closer_of(boids, best, other);
        }
    }
    return best;
}

/* The search for the nearest prey starts small and doubles, so long vision costs little. */
RULE float wider_reach(const Boids *boids, float reach)
{
    return reach > 0 ? 2 * reach : boids->even_spacing;
}

/* The nearest living prey, other than the one in slot `self`. */
RULE Closest closest_prey(const Boids *boids, Point at, float range, uint32_t self)
{
    Closest best = {NO_PREY, 0};
    for (float reach = 0; best.slot == NO_PREY && reach < range;) {
        reach = wider_reach(boids, reach);
        best = closest_within(boids, at, MIN(reach, range), self, 0, 1);
    }
    return best;
}

RULE Vec3 any_perpendicular(Vec3 v)
{
    return fabsf(v.x) > fabsf(v.z) ? vec3(-v.y, v.x, 0) : vec3(0, -v.z, v.y);
}

/* Turns a unit vector by at most `radians` toward `offset`. */
RULE Vec3 turn_toward(Vec3 heading, Vec3 offset, float radians)
{
    if (vec3_length(offset) < MIN_LENGTH)
        return heading;
    Vec3 desired = vec3_unit(offset);
    Vec2 turn = exact_direction(angle_of(radians));
    float ahead = vec3_dot(heading, desired);
    Vec3 aside = vec3_sub(desired, vec3_scale(heading, ahead));
    float off_course = vec3_length(aside);
    if (off_course * turn.x <= ahead * turn.y && (ahead > 0 || turn.x < 0))
        return desired;
    if (off_course < 1e-4F) /* straight behind */
        aside = any_perpendicular(heading);
    return vec3_unit(vec3_add(vec3_scale(heading, turn.x), vec3_scale(vec3_unit(aside), turn.y)));
}

/* Counts the other prey near a target after all have moved. The hash was built before the move, so
 * the search reaches one move farther. */
RULE uint32_t count_prey_around(const Boids *boids, uint32_t target)
{
    const BoidRules *rules = &boids->rules;
    Point at = flock_point(&boids->prey, target);
    float reach = (rules->confusion_radius + 1.01F * rules->prey_speed) / rules->world_size;
    uint32_t count = 0;
    Search search = search_around(&boids->prey_hash, at, reach);
    for (SlotRange slots; search_next(&search, &boids->prey_hash, &slots);) {
        for (uint32_t other = slots.first; other < slots.end; other++) {
            Vec3 offset = offset_between(rules, at, flock_point(&boids->prey, other));
            count += other != target && is_within(offset, rules->confusion_radius);
        }
    }
    return count;
}

RULE bool is_confused(const Boids *boids, uint32_t target, uint32_t word)
{
    float confusion = boids->rules.confusion;
    return confusion > 0 &&
           random_unit(word) * (1 + confusion * (float)count_prey_around(boids, target)) >= 1;
}

/* How far a predator searches for prey in this tick: 0 while it is busy. */
RULE float hunting_range(const Boids *boids, size_t id)
{
    return boids->predators[id].busy
               ? 0
               : boids->hunter_genes[id].gene[GENE_PREDATOR_VISION - PREY_GENES];
}

/* Runs after the prey have moved. The predator aims at its target's old position, and strikes at
 * the new one. */
RULE void pursue(const Boids *boids, Tick tick, size_t id, uint32_t target)
{
    const BoidRules *rules = &boids->rules;
    const float *gene = boids->hunter_genes[id].gene;
    Predator self = boids->predators[id];
    self.busy -= self.busy > 0 && self.busy != ERASED;
    if (target != NO_PREY) {
        Vec3 offset = offset_between(rules, self.at, flock_point(&boids->sorted, target));
        self.heading = turn_toward(self.heading, offset, gene[GENE_TURN - PREY_GENES]);
    }
    self.at = moved_by(rules, self.at, vec3_scale(self.heading, rules->predator_speed));

    Attack attack = {0, target};
    if (target != NO_PREY &&
        vec3_length(offset_between(rules, self.at, flock_point(&boids->prey, target))) <
            rules->capture_radius) {
        RandomDraw draw = random_draw(tick, DRAW_ATTACK, (uint32_t)id, 0);
        if (is_confused(boids, target, draw.word[0])) {
            self.busy = rules->miss_ticks;
        } else {
            attack.bid = random_bid(draw.word[1], (uint32_t)id);
            shared_max64(&boids->claim[target], attack.bid);
        }
    }
    boids->attacks[id] = attack;
    boids->predators[id] = self;
}

RULE void chase(const Boids *boids, Tick tick, size_t id)
{
    pursue(boids, tick, id,
           closest_prey(boids, boids->predators[id].at, hunting_range(boids, id), NO_PREY).slot);
}

/* If several predators caught the same prey, the highest bid gets the kill. */
RULE void resolve_attack(const Boids *boids, Tick tick, size_t id)
{
    Attack attack = boids->attacks[id];
    if (attack.bid == 0 || !shared_claim(&boids->claim[attack.slot], attack.bid))
        return;
    boids->alive[attack.slot] = 0;
    boids->fell[boids->prey.id[attack.slot]] = (uint32_t)tick.number + 1;
    death_watch_record(&boids->death_watch, FIRST_PREY + boids->prey.id[attack.slot], tick,
                       DEATH_CAUGHT);
    boids->predators[id].kills++;
    boids->predators[id].busy = boids->rules.handling_ticks;
    shared_max64(&boids->ledger->last_kill, tick.number + 1);
}

RULE void locate_predator(const Boids *boids, Tick tick UNUSED, size_t id)
{
    const SpatialHash *hash = &boids->predator_hash;
    hash->bin[id] = boids->predators[id].busy == ERASED
                        ? spatial_bins(hash)
                        : spatial_bin(hash, boids->predators[id].at);
}

RULE void place_predator(const Boids *boids, Tick tick UNUSED, size_t id)
{
    boids->threats[spatial_slot(&boids->predator_hash, id)] = boids->predators[id].at;
}
