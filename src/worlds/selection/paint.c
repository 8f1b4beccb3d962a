#include "worlds/selection/paint.h"

#include "worlds/selection/birth_death.h"
#include "worlds/selection/observe.h"

#include <inttypes.h>

/* In world units, between the things that a stroke places. */
#define SPACING 0.5

typedef struct {
    const Selection *world;
    Tick tick;
    const Stroke *stroke;
} Painter;

static Position place_of(const Selection *world, uint32_t x, uint32_t y)
{
    double unit = (double)world->rules.length_unit;
    return (Position){x * unit, y * unit, 0};
}

static uint32_t inside(const Selection *world, double length)
{
    return (uint32_t)CLAMP(length / (double)world->rules.length_unit, 0, UINT32_MAX);
}

static RandomDraw paint_draw(const Painter *painter, uint32_t purpose, uint32_t item)
{
    return random_draw(painter->tick, purpose, item, painter->stroke->serial);
}

static uint64_t rank_food(const void *context, size_t row)
{
    const Painter *painter = context;
    uint32_t id = painter->world->food_id[row];
    return (uint64_t)(painter->world->food[row].wait == 0) << 62 |
           random_ticket(paint_draw(painter, DRAW_PAINT_FOOD, id).word[3] >> 2, id);
}

/* There is a fixed number of items. Eaten ones come back first, and then others are moved. */
static bool paint_food(const Painter *painter)
{
    const Selection *world = painter->world;
    uint64_t cutoff = stroke_cutoff(rank_food, painter, world->food_count,
                                    stroke_count(painter->stroke, SPACING));
    for (size_t row = 0; row < world->food_count; row++) {
        if (rank_food(painter, row) >= cutoff)
            continue;
        Position at = stroke_place(painter->stroke,
                                   paint_draw(painter, DRAW_PAINT_FOOD, world->food_id[row]));
        world->food[row] = (Food){inside(world, at.x), inside(world, at.y), 0};
    }
    return cutoff > 0;
}

static bool paint_organisms(const Painter *painter)
{
    const Selection *world = painter->world;
    uint32_t count =
        MIN(stroke_count(painter->stroke, SPACING), world->capacity - world->extent->used);
    for (uint32_t i = 0; i < count; i++) {
        size_t row = world->extent->used++;
        uint64_t tag =
            wide_draw(painter->tick, DRAW_PAINT_TAG, (uint64_t)painter->stroke->serial << 32 | i);
        add_organism(world, painter->tick, row, tag, NULL, world->rules.start_energy,
                     painter->tick.number);
        Position at = stroke_place(painter->stroke, paint_draw(painter, DRAW_PAINT_ORGANISM, i));
        world->organisms[row].x = inside(world, at.x);
        world->organisms[row].y = inside(world, at.y);
    }
    return count > 0;
}

static bool covers(const Painter *painter, uint32_t x, uint32_t y)
{
    Position at = place_of(painter->world, x, y);
    return stroke_covers(painter->stroke, at.x, at.y);
}

/* Erased food comes back as if it had been eaten. */
static bool erase(const Painter *painter)
{
    const Selection *world = painter->world;
    bool changed = false;
    for (size_t row = 0; row < world->extent->used; row++) {
        if (world->tag[row] && covers(painter, world->organisms[row].x, world->organisms[row].y)) {
            world->tag[row] = 0;
            world->calendar->last_death = painter->tick.number;
            changed = true;
        }
    }
    for (size_t row = 0; row < world->food_count; row++) {
        Food *food = &world->food[row];
        if (food->wait == 0 && covers(painter, food->x, food->y)) {
            RandomDraw draw = paint_draw(painter, DRAW_PAINT_FOOD, world->food_id[row]);
            *food = (Food){draw.word[0], draw.word[1], world->rules.regrow_ticks};
            changed = true;
        }
    }
    return changed;
}

bool selection_paint(void *state, Tick next, const Stroke *stroke)
{
    Painter painter = {state, next, stroke};
    return stroke->brush == PAINT_FOOD        ? paint_food(&painter)
           : stroke->brush == PAINT_ORGANISMS ? paint_organisms(&painter)
                                              : erase(&painter);
}

void selection_pick(const void *state, Picker *picker)
{
    const Selection *world = state;
    for (size_t row = 0; row < world->extent->used; row++) {
        if (world->tag[row])
            picker_offer(picker, world->tag[row],
                         place_of(world, world->organisms[row].x, world->organisms[row].y));
    }
}

/* Four digits of a tag tell those on one screen apart. */
static unsigned short_tag(uint64_t tag)
{
    return (unsigned)(tag >> 48);
}

static void describe_team(const Selection *world, const Organism *self, AgentInfo *info)
{
    uint32_t members = 0;
    uint32_t near = 0;
    for (size_t row = 0; row < world->extent->used; row++) {
        const Organism *other = &world->organisms[row];
        bool member = world->tag[row] && are_teammates(self, other);
        members += member;
        near += member && other != self &&
                is_near(&world->rules, self, other, world->rules.team_radius);
    }
    if (self->team)
        agent_info_add_text(info, "team", "%04x, %u strong, %u near", short_tag(self->team),
                            members, near);
    else
        agent_info_add_text(info, "team", "none");
}

static void describe_temper(const SelectionRules *rules, const Organism *self, AgentInfo *info)
{
    double boldness = rules->aggression_weight * (double)self->gene[AGGRESSIVENESS];
    double flight = rules->flight_weight * (double)self->gene[SPEED];
    double power = power_of(rules, self);
    agent_info_add_text(info, "fight or flight", "%.0f+%.0f-%.0f = %.0f %s %g", boldness, power,
                        flight, boldness + power - flight, is_fighter(rules, self) ? ">" : "<",
                        rules->fight_threshold);
}

bool selection_inspect(const void *state, uint64_t ticks, AgentInfo *info)
{
#define NAME(trait, name) [trait] = name,
    static const char *const names[] = {EACH_TRAIT(NAME)};
    const Selection *world = state;
    const SelectionRules *rules = &world->rules;
    size_t row = 0;
    while (row < world->extent->used && world->tag[row] != info->id)
        row++;
    if (row == world->extent->used)
        return false;

    const Organism *self = &world->organisms[row];
    agent_info_set_title(info, "%s %04x, age %" PRIu64,
                         is_fighter(rules, self) ? "fighter" : "non-fighter", short_tag(info->id),
                         ticks - self->born);
    info->at = place_of(world, self->x, self->y);
    info->sight = (double)(self->gene[RADIUS] + rules->reach + self->gene[SENSE]);
    describe_team(world, self, info);
    describe_temper(rules, self, info);
    for (uint32_t i = 0; i < TRAITS; i++) {
        uint32_t trait = (ENERGY + i) % TRAITS;
        agent_info_add_gauge(info, names[trait], (double)trait_of(rules, self, trait),
                             (double)rules->range[trait].min, (double)rules->range[trait].max);
    }
    return true;
}
