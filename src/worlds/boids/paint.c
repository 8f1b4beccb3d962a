/* A generation has a fixed number of each species. So a stroke brings back the dead first, and then
 * moves the living. It is seen from above: it places at mid-height, and erases at every height. */
#include "worlds/boids/paint.h"

#include "worlds/boids/generation.h"

#include <inttypes.h>

/* Boids are placed about this share of the side apart. */
#define PREY_SPACING (1.0 / 40)
#define PREDATOR_SPACING (1.0 / 10)

typedef struct {
    const Boids *boids;
    Tick tick;
    const Stroke *stroke;
} Painter;

static RandomDraw draw_for(const Painter *painter, uint32_t purpose, uint32_t id)
{
    return random_draw(painter->tick, purpose, id, painter->stroke->serial);
}

static uint64_t rank_of(const Painter *painter, uint32_t id, bool in_flight)
{
    return (uint64_t)in_flight << 62 |
           random_ticket(draw_for(painter, DRAW_PAINT_CHOICE, id).word[0] >> 2, id);
}

static uint64_t rank_prey(const void *context, size_t row)
{
    const Painter *painter = context;
    return rank_of(painter, painter->boids->prey.id[row], painter->boids->alive[row]);
}

static uint64_t rank_predator(const void *context, size_t id)
{
    const Painter *painter = context;
    return rank_of(painter, (uint32_t)id, painter->boids->predators[id].busy != ERASED);
}

static uint32_t wrapped(double length, double side)
{
    double laps = length / side;
    return (uint32_t)MIN((laps - floor(laps)) * 0x1p32, UINT32_MAX);
}

static Point painted_point(const Painter *painter, uint32_t id, Vec3 *heading)
{
    double side = (double)painter->boids->rules.side;
    RandomDraw turn = draw_for(painter, DRAW_PAINT_HEADING, id);
    *heading = random_heading(turn.word[0], turn.word[1]);
    Position at = stroke_place(painter->stroke, draw_for(painter, DRAW_PAINT_PLACE, id));
    return (Point){wrapped(at.x, side), wrapped(at.y, side), wrapped(side / 2 + at.z, side)};
}

static uint32_t count_for(const Painter *painter, double spacing)
{
    return stroke_count(painter->stroke, spacing * (double)painter->boids->rules.side);
}

static bool paint_prey(const Painter *painter)
{
    const Boids *boids = painter->boids;
    uint64_t cutoff =
        stroke_cutoff(rank_prey, painter, boids->prey_count, count_for(painter, PREY_SPACING));
    for (size_t row = 0; row < boids->prey_count; row++) {
        if (rank_prey(painter, row) >= cutoff)
            continue;
        Vec3 heading;
        uint32_t id = boids->prey.id[row];
        Point at = painted_point(painter, id, &heading);
        flock_set(&boids->prey, row, id, at, vec3_scale(heading, boids->rules.top_speed));
        boids->alive[row] = 1;
    }
    return cutoff > 0;
}

static bool paint_predators(const Painter *painter)
{
    const Boids *boids = painter->boids;
    uint32_t count = predators_out(boids);
    uint64_t cutoff =
        stroke_cutoff(rank_predator, painter, count, count_for(painter, PREDATOR_SPACING));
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
    Position at = place_of(&painter->boids->rules, point);
    return stroke_covers(painter->stroke, at.x, at.y);
}

static bool erase(const Painter *painter)
{
    const Boids *boids = painter->boids;
    bool changed = false;
    for (size_t row = 0; row < boids->prey_count; row++) {
        if (boids->alive[row] && covers(painter, flock_point(&boids->prey, row))) {
            boids->alive[row] = 0;
            boids->ledger->last_kill = painter->tick.number;
            changed = true;
        }
    }
    for (uint32_t id = 0; id < predators_out(boids); id++) {
        if (is_in_flight(boids, id) && covers(painter, boids->predators[id].at)) {
            boids->predators[id].busy = ERASED;
            changed = true;
        }
    }
    return changed;
}

bool boids_paint(void *state, Tick next, const Stroke *stroke)
{
    Painter painter = {state, next, stroke};
    return stroke->brush == PAINT_PREY        ? paint_prey(&painter)
           : stroke->brush == PAINT_PREDATORS ? paint_predators(&painter)
                                              : erase(&painter);
}

void boids_pick(const void *state, Picker *picker)
{
    const Boids *boids = state;
    for (size_t row = 0; row < boids->prey_count; row++) {
        if (boids->alive[row])
            picker_offer(picker, FIRST_PREY + boids->prey.id[row],
                         place_of(&boids->rules, flock_point(&boids->prey, row)));
    }
    for (uint32_t id = 0; id < boids->predator_count; id++) {
        if (is_in_flight(boids, id))
            picker_offer(picker, FIRST_PREDATOR + id,
                         place_of(&boids->rules, boids->predators[id].at));
    }
}

static void describe_genes(const Boids *boids, const float *genes, int first, int count,
                           AgentInfo *info)
{
#define NAME(gene) gene,
    static const char *const names[] = {EACH_GENE(NAME)};
    for (int i = 0; i < count; i++) {
        GeneRange range = boids->rules.range[first + i];
        agent_info_add_gauge(info, names[first + i], (double)genes[i], (double)range.min,
                             (double)range.max);
    }
    info->sight = (double)genes[count - 1];
}

static void count_in_view(const Boids *boids, Point at, bool is_prey, AgentInfo *info)
{
    float vision = (float)info->sight;
    uint32_t prey = 0;
    uint32_t predators = 0;
    for (size_t row = 0; row < boids->prey_count; row++)
        prey +=
            boids->alive[row] &&
            is_within(offset_between(&boids->rules, at, flock_point(&boids->prey, row)), vision);
    for (uint32_t id = 0; id < boids->predator_count; id++)
        predators += is_in_flight(boids, id) &&
                     is_within(offset_between(&boids->rules, at, boids->predators[id].at), vision);
    if (is_prey)
        agent_info_add_text(info, "sees", "%u prey, %u predator%s", prey - 1, predators,
                            predators == 1 ? "" : "s");
    else
        agent_info_add_text(info, "sees", "%u prey", prey);
    info->at = place_of(&boids->rules, at);
}

static bool describe_prey(const Boids *boids, uint64_t id, AgentInfo *info)
{
    size_t row = 0;
    while (row < boids->prey_count && boids->prey.id[row] != id)
        row++;
    if (row == boids->prey_count || !boids->alive[row])
        return false;
    agent_info_set_title(info, "prey %" PRIu64, id);
    describe_genes(boids, boids->prey_genes[id].gene, 0, PREY_GENES, info);
    agent_info_add_gauge(info, "speed", (double)vec3_length(flock_velocity(&boids->prey, row)), 0,
                         (double)boids->rules.top_speed);
    count_in_view(boids, flock_point(&boids->prey, row), true, info);
    return true;
}

static bool describe_predator(const Boids *boids, uint64_t id, AgentInfo *info)
{
    if (id >= boids->predator_count || !is_in_flight(boids, id))
        return false;
    const Predator *self = &boids->predators[id];
    agent_info_set_title(info, "predator %" PRIu64, id);
    describe_genes(boids, boids->hunter_genes[id].gene, PREY_GENES, PREDATOR_GENES, info);
    agent_info_add_text(info, "kills", "%u", self->kills);
    agent_info_add_text(info, "busy for", "%u ticks", self->busy);
    count_in_view(boids, self->at, false, info);
    return true;
}

bool boids_inspect(const void *state, uint64_t ticks, AgentInfo *info)
{
    const Boids *boids = state;
    if (!(info->id >= FIRST_PREDATOR ? describe_predator(boids, info->id - FIRST_PREDATOR, info)
                                     : describe_prey(boids, info->id - FIRST_PREY, info)))
        return false;
    uint64_t born =
        (boids_generation(&boids->rules, ticks) - 1) * boids_generation_ticks(&boids->rules);
    agent_info_add_text(info, "age", "%" PRIu64, ticks - born);
    return true;
}
