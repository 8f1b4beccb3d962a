/* A generation has a fixed number of each species, so a stroke first revives dead boids and then
 * moves living ones. Strokes are drawn from above: they place boids around mid-height, and erase at
 * every height. */
/* The brushes of the boids world. */
#include "core/brush.h"
#include "worlds/boids/stats_and_drawing.h"

/* Boids are placed about this share of the side apart. */
#define PREY_SPACING (1.0 / 40)
#define PREDATOR_SPACING (1.0 / 10)

static double side_of(const Painter *painter)
{
    return (double)((const Boids *)painter->state)->rules.world_size;
}

static uint64_t rank_of(const Painter *painter, uint32_t id, bool in_flight)
{
    return (uint64_t)in_flight << 62 |
           random_bid(painter_draw(painter, DRAW_PAINT_CHOICE, id).word[0] >> 2, id);
}

static uint64_t rank_prey(const Painter *painter, size_t row)
{
    const Boids *boids = painter->state;
    return rank_of(painter, boids->prey.id[row], boids->alive[row]);
}

static uint64_t rank_predator(const Painter *painter, size_t id)
{
    const Boids *boids = painter->state;
    return rank_of(painter, (uint32_t)id, boids->predators[id].busy != ERASED);
}

static uint32_t wrapped(double length, double side)
{
    double laps = length / side;
    return (uint32_t)MIN((laps - floor(laps)) * 0x1p32, UINT32_MAX);
}

static Point painted_point(const Painter *painter, uint32_t id, Vec3 *heading)
{
    double side = side_of(painter);
    RandomDraw turn = painter_draw(painter, DRAW_PAINT_HEADING, id);
    *heading = random_unit_vector(turn.word[0], turn.word[1]);
    Position at =
        stroke_random_point(painter->stroke, painter_draw(painter, DRAW_PAINT_POSITION, id));
    return (Point){wrapped(at.x, side), wrapped(at.y, side), wrapped(side / 2 + at.z, side)};
}

static bool paint_prey(const Painter *painter)
{
    const Boids *boids = painter->state;
    uint64_t cutoff = stroke_cutoff(rank_prey, painter, boids->rules.prey,
                                    stroke_count(painter->stroke, PREY_SPACING * side_of(painter)));
    for (size_t row = 0; row < boids->rules.prey; row++) {
        if (rank_prey(painter, row) >= cutoff)
            continue;
        Vec3 heading;
        uint32_t id = boids->prey.id[row];
        Point at = painted_point(painter, id, &heading);
        flock_set(&boids->prey, row, id, at, vec3_scale(heading, boids->rules.prey_speed));
        boids->alive[row] = 1;
    }
    return cutoff > 0;
}

static bool paint_predators(const Painter *painter)
{
    const Boids *boids = painter->state;
    uint32_t count = released_predators(boids);
    uint64_t cutoff =
        stroke_cutoff(rank_predator, painter, count,
                      stroke_count(painter->stroke, PREDATOR_SPACING * side_of(painter)));
    for (uint32_t id = 0; id < count; id++) {
        if (rank_predator(painter, id) >= cutoff)
            continue;
        Predator *predator = &boids->predators[id];
        predator->at = painted_point(painter, id, &predator->heading);
        predator->busy = 0;
    }
    return cutoff > 0;
}

static bool covers(const Painter *painter, Point point)
{
    Position at = position_of(&((const Boids *)painter->state)->rules, point);
    return stroke_covers(painter->stroke, at.x, at.y);
}

static bool erase(const Painter *painter)
{
    const Boids *boids = painter->state;
    bool changed = false;
    for (size_t row = 0; row < boids->rules.prey; row++) {
        if (boids->alive[row] && covers(painter, flock_point(&boids->prey, row))) {
            boids->alive[row] = 0;
            boids->ledger->last_kill = painter->tick.number;
            changed = true;
        }
    }
    for (uint32_t id = 0; id < released_predators(boids); id++) {
        if (is_in_flight(boids, id) && covers(painter, boids->predators[id].at)) {
            boids->predators[id].busy = ERASED;
            changed = true;
        }
    }
    return changed;
}

const Brushes boids_brushes = {{"prey", "predators", "empty"},
                               {paint_prey, paint_predators, erase}};
