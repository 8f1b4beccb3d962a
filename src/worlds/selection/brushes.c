/* The brushes of the selection world. */
#include "core/brush.h"
#include "worlds/selection/birth_death.h"

/* The mean spacing of painted food and organisms, in world units. */
#define SPACING 0.5

static uint32_t to_coordinate(const Selection *world, double length)
{
    return (uint32_t)CLAMP(length / (double)world->rules.length_unit, 0, UINT32_MAX);
}

static uint64_t rank_food(const Painter *painter, size_t row)
{
    const Selection *world = painter->state;
    uint32_t id = world->food_id[row];
    return (uint64_t)(world->food[row].wait == 0) << 62 |
           random_bid(painter_draw(painter, DRAW_PAINT_FOOD, id).word[3] >> 2, id);
}

/* The number of food items is fixed, so painting moves them: eaten items first, then others. */
static bool paint_food(const Painter *painter)
{
    const Selection *world = painter->state;
    uint64_t cutoff = stroke_cutoff(rank_food, painter, world->rules.food,
                                    stroke_count(painter->stroke, SPACING));
    for (size_t row = 0; row < world->rules.food; row++) {
        if (rank_food(painter, row) >= cutoff)
            continue;
        Position at = stroke_random_point(
            painter->stroke, painter_draw(painter, DRAW_PAINT_FOOD, world->food_id[row]));
        world->food[row] = (Food){to_coordinate(world, at.x), to_coordinate(world, at.y), 0};
    }
    return cutoff > 0;
}

static bool paint_organisms(const Painter *painter)
{
    const Selection *world = painter->state;
    uint32_t count =
        MIN(stroke_count(painter->stroke, SPACING), world->capacity - world->extent->used);
    for (uint32_t i = 0; i < count; i++) {
        size_t row = world->extent->used++;
        uint64_t tag = draw_nonzero64(painter->tick, DRAW_PAINT_TAG,
                                      (uint64_t)painter->stroke->serial << 32 | i);
        add_organism(world, painter->tick, row, tag, NULL, world->rules.energy,
                     painter->tick.number);
        Position at =
            stroke_random_point(painter->stroke, painter_draw(painter, DRAW_PAINT_ORGANISM, i));
        world->organisms[row].x = to_coordinate(world, at.x);
        world->organisms[row].y = to_coordinate(world, at.y);
    }
    return count > 0;
}

static bool covers(const Painter *painter, uint32_t x, uint32_t y)
{
    Position at = position_of(painter->state, x, y);
    return stroke_covers(painter->stroke, at.x, at.y);
}

/* Erased food comes back as if it had been eaten. */
static bool erase(const Painter *painter)
{
    const Selection *world = painter->state;
    bool changed = false;
    for (size_t row = 0; row < world->extent->used; row++) {
        if (world->tag[row] && covers(painter, world->organisms[row].x, world->organisms[row].y)) {
            world->tag[row] = 0;
            world->calendar->last_death = painter->tick.number;
            changed = true;
        }
    }
    for (size_t row = 0; row < world->rules.food; row++) {
        Food *food = &world->food[row];
        if (food->wait == 0 && covers(painter, food->x, food->y)) {
            RandomDraw draw = painter_draw(painter, DRAW_PAINT_FOOD, world->food_id[row]);
            *food = (Food){draw.word[0], draw.word[1], world->rules.regrow_ticks};
            changed = true;
        }
    }
    return changed;
}

const Brushes selection_brushes = {{"food", "organisms", "empty"},
                                   {paint_food, paint_organisms, erase}};
