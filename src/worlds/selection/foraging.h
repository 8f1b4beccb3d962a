/* The rules for steering, eating and moving, and for the regrowth of food. */
#pragma once

#include "worlds/selection/state.h"

RULE void locate_food(const Selection *world, Tick tick UNUSED, size_t row)
{
    Food food = world->food[row];
    Point at = {food.x, food.y, 0};
    world->food_hash.bin[row] =
        food.wait ? spatial_bins(&world->food_hash) : spatial_bin(&world->food_hash, at);
}

RULE void place_food(const Selection *world, Tick tick UNUSED, size_t row)
{
    uint32_t slot = spatial_slot(&world->food_hash, row);
    world->sorted_food_id[slot] = world->food_id[row];
    world->sorted_food[slot] = world->food[row];
}

RULE Food regrown(Food food)
{
    food.wait -= food.wait > 0;
    return food;
}

RULE void regrow_food(const Selection *world, Tick tick UNUSED, size_t slot)
{
    if (!has_room(world))
        return;
    world->food_id[slot] = world->sorted_food_id[slot];
    world->food[slot] = regrown(world->sorted_food[slot]);
}

/* Ties go to the lower id. Non-negative floats sort as their bits do, so one integer key holds both
 * the squared distance and the id. */
RULE uint32_t nearest_food(const Selection *world, const Organism *self, float range)
{
    uint32_t best = NOBODY;
    uint64_t least = (uint64_t)bits_of_float(range * range) << 32;
    Search search = search_near(world, &world->food_hash, self, range);
    for (SlotRange slots; search_next(&search, &world->food_hash, &slots);) {
        for (uint32_t slot = slots.first; slot < slots.end; slot++) {
            float squared = distance_squared(&world->rules, self, world->sorted_food[slot].x,
                                             world->sorted_food[slot].y);
            uint64_t key = (uint64_t)bits_of_float(squared) << 32 | world->sorted_food_id[slot];
            best = key < least ? slot : best;
            least = MIN(key, least);
        }
    }
    return best;
}

/* Returns the nearby teammate with the most leadership, or NOBODY if none has more than `self`. */
RULE uint32_t find_leader(const Selection *world, const Organism *self)
{
    uint32_t best = NOBODY;
    float highest = self->gene[LEADERSHIP];
    Search search = search_near(world, &world->hash, self, world->rules.team_radius);
    for (SlotRange slots; search_next(&search, &world->hash, &slots);) {
        for (uint32_t slot = slots.first; slot < slots.end; slot++) {
            const Organism *other = organism_before_move(world, slot);
            if (!is_near_teammate(&world->rules, self, other))
                continue;
            float leadership = other->gene[LEADERSHIP];
            if (leadership > highest || (leadership == highest && best != NOBODY &&
                                         world->sorted_tag[slot] < world->sorted_tag[best])) {
                best = slot;
                highest = leadership;
            }
        }
    }
    return best;
}

/* Turns toward a point, unless it is within `near`. Returns whether the organism turned. */
RULE bool head_for(const SelectionRules *rules, Organism *self, uint32_t x, uint32_t y, float near)
{
    Vec2 offset = offset_to(rules, self, x, y);
    float distance = sqrtf(distance_squared(rules, self, x, y));
    if (distance <= near)
        return false;
    self->heading.x = offset.x / distance;
    self->heading.y = offset.y / distance;
    return true;
}

RULE float eating_range(const SelectionRules *rules, const Organism *self)
{
    return self->gene[RADIUS] + rules->reach;
}

RULE float food_range(const SelectionRules *rules, const Organism *self)
{
    return eating_range(rules, self) + self->gene[SENSE];
}

/* Heads for the nearest food or else a leader, and bids for the food if it is within reach. */
RULE Claim steer_toward(const Selection *world, Tick tick, size_t slot, Organism *self,
                        uint32_t food)
{
    const SelectionRules *rules = &world->rules;
    uint32_t leader = food == NOBODY && self->team ? find_leader(world, self) : NOBODY;
    if (leader != NOBODY)
        head_for(rules, self, organism_before_move(world, leader)->x,
                 organism_before_move(world, leader)->y, rules->follow_distance);

    Claim claim = {0, food};
    if (food != NOBODY && !head_for(rules, self, world->sorted_food[food].x,
                                    world->sorted_food[food].y, eating_range(rules, self))) {
        claim.bid = draw_nonzero64(tick, DRAW_CLAIM, world->sorted_tag[slot]);
        shared_max64(&world->bids[food], claim.bid);
    }
    return claim;
}

/* This phase also compacts the living organisms into the first rows, in sorted order. */
RULE void steer(const Selection *world, Tick tick, size_t slot)
{
    if (!is_active(world, slot)) {
        if (has_room(world) && slot < world->extent->used)
            world->tag[slot] = 0;
        return;
    }
    Organism self = world->sorted[slot];
    uint32_t food = nearest_food(world, &self, food_range(&world->rules, &self));
    world->claims[slot] = steer_toward(world, tick, slot, &self, food);
    world->tag[slot] = world->sorted_tag[slot];
    world->organisms[slot] = self;
}

RULE Food new_food(Tick tick, uint32_t purpose, uint32_t id, uint32_t wait)
{
    RandomDraw draw = random_draw(tick, purpose, id, 0);
    return LITERAL(Food, draw.word[0], draw.word[1], wait);
}

/* With walls, a move is reflected if it crosses them an odd number of times, which bit 32 shows. */
RULE void move_along(const SelectionRules *rules, uint32_t *coordinate, float *heading, float step)
{
    uint64_t unfolded = *coordinate + (uint64_t)(int64_t)(*heading * step / rules->length_unit);
    bool reflected = rules->boundary == SPACE_WALLED && (unfolded >> 32 & 1) != 0;
    *coordinate = (uint32_t)(reflected ? ~unfolded : unfolded);
    *heading = reflected ? -*heading : *heading;
}

RULE void eat(const Selection *world, Tick tick, size_t slot)
{
    Claim claim = world->claims[slot];
    if (claim.bid && shared_claim(&world->bids[claim.slot], claim.bid)) {
        world->organisms[slot].energy += world->rules.food_energy;
        world->food[claim.slot] =
            new_food(tick, DRAW_FOOD, world->food_id[claim.slot], world->rules.regrow_ticks - 1);
    }
}

RULE void move_and_pay(const SelectionRules *rules, Organism *self)
{
    float step = rules->stride * self->gene[SPEED];
    move_along(rules, &self->x, &self->heading.x, step);
    move_along(rules, &self->y, &self->heading.y, step);
    self->energy -= consumption_of(rules, self);
    self->cooldown -= self->cooldown > 0;
}

RULE void eat_and_move(const Selection *world, Tick tick, size_t slot)
{
    if (!is_active(world, slot))
        return;
    eat(world, tick, slot);
    move_and_pay(&world->rules, &world->organisms[slot]);
}

RULE void start_food(const Selection *world, Tick tick, size_t row)
{
    world->food_id[row] = (uint32_t)row;
    world->food[row] = new_food(tick, DRAW_FIRST_FOOD, (uint32_t)row, 0);
}
