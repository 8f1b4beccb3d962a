/* The state of the selection world, and the values derived from an organism's genes. */
#pragma once

#include "core/death_watch.h"
#include "core/projection.h"
#include "core/spatial_hash.h"
#include "worlds/selection/params.h"

/* Traits: the genes, then two values derived from them, then energy. TEAM_SPIRIT is inherited only
 * with `spirit_gene`, and otherwise follows from AGGRESSIVENESS. */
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

/* clang-format off */
#define GENE_LIST(ROW) \
    ROW(AGGRESSIVENESS, "aggressiveness", "raises the fight-or-flight sum") \
    ROW(STRENGTH, "strength", "adds to power and consumption") \
    ROW(LEADERSHIP, "leadership", "the nearby teammate with the most leadership leads") \
    ROW(TEAM_SPIRIT, "team_spirit", "raises the chance of teaming up, and help to teammates") \
    ROW(RADIUS, "radius", "body radius, in units; adds to power and consumption") \
    ROW(SPEED, "speed", "distance moved in a tick, in strides") \
    ROW(SENSE, "sense", "how far beyond its reach an organism notices food, in units")
#define COMPUTED_TRAIT_LIST(ROW) \
    ROW(POWER, "power", "from strength and radius; with teammates' help, it decides a fight") \
    ROW(CONSUMPTION, "consumption", "energy used in a tick")
#define EACH_TRAIT(ROW) GENE_LIST(ROW) COMPUTED_TRAIT_LIST(ROW) ROW(ENERGY, "energy", NULL)
/* clang-format on */

enum {
    DRAW_FIRST_TAG,
    DRAW_CHILD_TAG,
    DRAW_POSITION,
    DRAW_FIRST_FOOD,
    DRAW_FOOD,
    DRAW_CLAIM,
    DRAW_PAIR,
    DRAW_TURN,
    DRAW_GENE, /* plus the gene's index */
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
    uint64_t born; /* the tick count at birth */
    float gene[GENES];
    uint32_t cooldown;
} Organism;

typedef struct {
    uint32_t x, y;
    uint32_t wait; /* ticks until it regrows; 0 if edible */
} Food;

typedef struct {
    float min, max;
    float scale; /* fixed-point scale for sums */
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

/* How many organism rows are in use. */
typedef struct {
    uint32_t used;  /* including vacant rows */
    uint32_t added; /* by births in this tick */
} Extent;

typedef struct {
    uint64_t ticks;      /* ticks completed */
    uint64_t last_death; /* the tick count after the latest death */
} Calendar;

#define NOBODY UINT32_MAX

typedef struct {
    uint64_t bid;  /* 0 if the organism claims no food */
    uint64_t slot; /* of the food */
} Claim;

/* The effect of a meeting on one of its two organisms. */
typedef struct {
    int64_t energy_gain;
    uint64_t team;
    bool met, killed;
} Outcome;

typedef struct {
    SelectionRules rules;
    uint32_t capacity; /* rows for organisms */

    /* Tags are random 64-bit ids, since parallel births have no fixed order. 0 is a vacant row. */
    uint64_t *tag;
    Organism *organisms;
    uint32_t *food_id;
    Food *food;
    SelectionTotals *totals;
    Extent *extent;
    Calendar *calendar;

    /* Scratch. The sorted arrays keep the state from the start of the tick. Once `steer` and
     * `regrow_food` have copied them back, a slot indexes the arrays above too. */
    SpatialHash hash, food_hash;
    uint64_t *sorted_tag;
    Organism *sorted;
    uint32_t *sorted_food_id;
    Food *sorted_food;
    uint64_t *bids; /* the highest for each item of food */
    Claim *claims;
    uint32_t *proposals; /* the slot that each organism wants to meet, or NOBODY */
    Outcome *outcomes;

    /* Only for the tuned CPU loops. They leave `sorted` out of order, and set `row_of_slot`. */
    uint8_t *has_bid, *is_busy;
    const uint32_t *row_of_slot;

    DeathWatch death_watch; /* identifies organisms by tag */
    uint32_t inspected_row;
} Selection;

RULE const Organism *organism_before_move(const Selection *world, size_t slot)
{
    return &world->sorted[world->row_of_slot ? world->row_of_slot[slot] : slot];
}

RULE RandomDraw draw_for_tag(Tick tick, uint32_t purpose, uint64_t tag)
{
    return random_draw(tick, purpose, (uint32_t)tag, (uint32_t)(tag >> 32));
}

/* Never 0. */
RULE uint64_t draw_nonzero64(Tick tick, uint32_t purpose, uint64_t tag)
{
    RandomDraw draw = draw_for_tag(tick, purpose, tag);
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

RULE float longest_step(const SelectionRules *rules)
{
    return 1.01F * rules->stride * rules->range[SPEED].max;
}

RULE bool is_fighter(const SelectionRules *rules, const Organism *self)
{
    return rules->aggression_weight * (double)self->gene[AGGRESSIVENESS] + power_of(rules, self) -
               rules->flight_weight * (double)self->gene[SPEED] >
           rules->fight_threshold;
}

/* Team spirit as a fraction of its maximum. */
RULE float spirit_share(const SelectionRules *rules, const Organism *self)
{
    float max = rules->range[TEAM_SPIRIT].max;
    return max > 0 ? self->gene[TEAM_SPIRIT] / max : 0;
}

RULE bool are_teammates(const Organism *a, const Organism *b)
{
    return a->team != 0 && a->team == b->team;
}

/* The vector from an organism to a point, in world units. */
RULE Vec2 offset_to(const SelectionRules *rules, const Organism *self, uint32_t x, uint32_t y)
{
    return LITERAL(Vec2, spatial_offset(self->x, x, rules->boundary) * rules->length_unit,
                   spatial_offset(self->y, y, rules->boundary) * rules->length_unit);
}

RULE float distance_squared(const SelectionRules *rules, const Organism *self, uint32_t x,
                            uint32_t y)
{
    Vec2 offset = offset_to(rules, self, x, y);
    return offset.x * offset.x + offset.y * offset.y;
}

static inline Position position_of(const Selection *world, uint32_t x, uint32_t y)
{
    double unit = (double)world->rules.length_unit;
    return LITERAL(Position, x * unit, y * unit, 0);
}

RULE bool is_near(const SelectionRules *rules, const Organism *self, const Organism *other,
                  float distance)
{
    return distance_squared(rules, self, other->x, other->y) < distance * distance;
}

RULE bool is_near_teammate(const SelectionRules *rules, const Organism *self, const Organism *other)
{
    return are_teammates(self, other) && is_near(rules, self, other, rules->team_radius);
}

RULE Search search_near(const Selection *world, const SpatialHash *hash, const Organism *self,
                        float distance)
{
    Point at = {self->x, self->y, 0};
    return search_around(hash, at, distance / world->rules.world_size);
}

/* Every organism might split, so a tick runs only if there are rows for that. Otherwise its phases
 * do nothing until the host has grown the arrays. */
RULE bool has_room(const Selection *world)
{
    return world->extent->used <= world->capacity / 2;
}

RULE bool is_active(const Selection *world, size_t slot)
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
