/* The state of the selection world, and what follows from an organism's genes. */
#pragma once

#include "core/death_watch.h"
#include "core/projection.h"
#include "core/spatial_hash.h"
#include "worlds/selection/params.h"

/* The nine attributes are the genes and the two after them. Team spirit is a gene only by choice.
 */
enum {
    AGGRESSIVENESS,
    STRENGTH,
    LEADERSHIP,
    TEAM_SPIRIT,
    RADIUS,
    SPEED,
    SENSE,
    GENES,
    POWER = GENES,
    CONSUMPTION,
    ENERGY,
    TRAITS
};

enum {
    DRAW_FIRST_TAG,
    DRAW_CHILD_TAG,
    DRAW_PLACE,
    DRAW_FIRST_FOOD,
    DRAW_FOOD,
    DRAW_CLAIM,
    DRAW_PAIR,
    DRAW_TURN,
    DRAW_GENE, /* and one more for each gene */
    DRAW_PAINT_TAG = DRAW_GENE + GENES,
    DRAW_PAINT_ORGANISM,
    DRAW_PAINT_FOOD
};

/* The tables that the arrays belong to. */
enum { ORGANISMS, ORGANISM_BINS, FOODS, FOOD_BINS, SINGLE };

enum { DEATH_STARVED, DEATH_KILLED };

typedef struct {
    uint32_t x, y;
    Vec2 heading;
    int64_t energy;
    uint64_t team; /* its founder's tag, or 0 */
    uint64_t born; /* the ticks that had run */
    float gene[GENES];
    uint32_t cooldown;
} Organism;

typedef struct {
    uint32_t x, y;
    uint32_t wait; /* ticks until it is there */
} Food;

typedef struct {
    float min, max;
    float scale; /* counts to a unit, in a sum */
} TraitRange;

typedef struct {
    SELECTION_PARAMS(PARAM_MEMBER)

    float length_unit; /* world units in one unit of a Point */
    TraitRange range[TRAITS];
} SelectionRules;

/* Running totals. */
typedef struct {
    int64_t births, starved, killed;
} SelectionTotals;

/* How far the arrays are in use. */
typedef struct {
    uint32_t used; /* rows, some of them vacant */
    uint32_t born; /* in this tick */
} Extent;

typedef struct {
    uint64_t ticks; /* that have run */
    uint64_t last_death;
} Calendar;

#define NOBODY UINT32_MAX

typedef struct {
    uint64_t bid; /* 0 if it claims nothing */
    uint64_t slot;
} Claim;

/* What a meeting does to one of the two. */
typedef struct {
    int64_t spoils;
    uint64_t team;
    bool met, killed;
} Outcome;

typedef struct {
    SelectionRules rules;
    uint32_t capacity; /* rows for organisms */

    /* A tag is 64 random bits, since children born at once cannot be numbered in a fixed order. */
    uint64_t *tag;
    Organism *organisms;
    uint32_t *food_id;
    Food *food;
    SelectionTotals *totals;
    Extent *extent;
    Calendar *calendar;

    /* Within a tick. An organism or an item has the same slot in the sorted arrays, which stay as
     * the tick found them, and in those above. */
    SpatialHash hash, food_hash;
    uint64_t *sorted_tag;
    Organism *sorted;
    uint32_t *sorted_food_id;
    Food *sorted_food;
    uint64_t *bids; /* for each item of food */
    Claim *claims;
    uint32_t *proposals;
    Outcome *outcomes;

    DeathWatch death_watch; /* which knows an organism by its tag */
} Selection;

RULE RandomDraw draw_for(Tick tick, uint32_t purpose, uint64_t tag)
{
    return random_draw(tick, purpose, (uint32_t)tag, (uint32_t)(tag >> 32));
}

/* Never 0. */
RULE uint64_t wide_draw(Tick tick, uint32_t purpose, uint64_t tag)
{
    RandomDraw draw = draw_for(tick, purpose, tag);
    return (uint64_t)draw.word[0] << 32 | draw.word[1] | 1;
}

RULE double power_of(const SelectionRules *rules, const Organism *self)
{
    return rules->strength_power * (double)self->gene[STRENGTH] +
           rules->radius_power * (double)self->gene[RADIUS];
}

RULE int64_t consumption_of(const SelectionRules *rules, const Organism *self)
{
    double exact = rules->radius_cost * (double)self->gene[RADIUS] +
                   rules->speed_cost * (double)self->gene[SPEED] +
                   rules->strength_cost * (double)self->gene[STRENGTH];
    return (int64_t)(2 * exact + 1) / 2;
}

RULE bool is_fighter(const SelectionRules *rules, const Organism *self)
{
    return rules->aggression_weight * (double)self->gene[AGGRESSIVENESS] + power_of(rules, self) -
               rules->flight_weight * (double)self->gene[SPEED] >
           rules->fight_threshold;
}

/* Team spirit as a share of the most there can be. */
RULE float loyalty_of(const SelectionRules *rules, const Organism *self)
{
    float most = rules->range[TEAM_SPIRIT].max;
    return most > 0 ? self->gene[TEAM_SPIRIT] / most : 0;
}

RULE bool are_teammates(const Organism *a, const Organism *b)
{
    return a->team != 0 && a->team == b->team;
}

/* From an organism to a place, in world units. */
RULE Vec2 offset_to(const SelectionRules *rules, const Organism *self, uint32_t x, uint32_t y)
{
    Vec2 offset = {spatial_offset(self->x, x, rules->boundary) * rules->length_unit,
                   spatial_offset(self->y, y, rules->boundary) * rules->length_unit};
    return offset;
}

RULE float square_to(const SelectionRules *rules, const Organism *self, uint32_t x, uint32_t y)
{
    Vec2 offset = offset_to(rules, self, x, y);
    return offset.x * offset.x + offset.y * offset.y;
}

static inline Position place_of(const Selection *world, uint32_t x, uint32_t y)
{
    double unit = (double)world->rules.length_unit;
    Position at = {x * unit, y * unit, 0};
    return at;
}

RULE bool is_near(const SelectionRules *rules, const Organism *self, const Organism *other,
                  float distance)
{
    return square_to(rules, self, other->x, other->y) < distance * distance;
}

RULE Search search_near(const Selection *world, const SpatialHash *hash, const Organism *self,
                        float distance)
{
    Point at = {self->x, self->y, 0};
    return search_around(hash, at, distance / world->rules.world_size);
}

/* Every organism may split, so a tick runs only if there is room for that. Otherwise its phases do
 * nothing, until the host has grown the arrays. */
RULE bool has_room(const Selection *world)
{
    return world->extent->used <= world->capacity / 2;
}

RULE bool takes_part(const Selection *world, size_t slot)
{
    return slot < spatial_active_count(&world->hash) && has_room(world);
}

RULE void locate_organism(const Selection *world, Tick tick UNUSED, size_t row)
{
    if (row >= world->extent->used || world->tag[row] == 0) {
        world->hash.bin[row] = NO_BIN;
        return;
    }
    Point at = {world->organisms[row].x, world->organisms[row].y, 0};
    world->hash.bin[row] = spatial_bin(&world->hash, at);
}

RULE void place_organism(const Selection *world, Tick tick UNUSED, size_t row)
{
    if (world->hash.bin[row] == NO_BIN)
        return;
    uint32_t slot = spatial_slot(&world->hash, row);
    world->sorted_tag[slot] = world->tag[row];
    world->sorted[slot] = world->organisms[row];
}
