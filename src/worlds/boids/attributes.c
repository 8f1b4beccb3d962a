/* Describes the boids world's kinds of agent, and their attributes. */
#include "core/attribute.h"
#include "worlds/boids/generation.h"

#include <inttypes.h>

extern const AgentMaker prey_maker, predator_maker;

static bool is_prey(Agent agent)
{
    return agent.kind_index == BOIDS_PREY;
}

static bool exists(Agent agent)
{
    const Boids *boids = agent.state;
    return is_prey(agent) ? boids->alive[agent.row] : is_in_flight(boids, agent.row);
}

/* A predator that is waiting for the hunt, or that has been erased from it, still breeds. */
static bool always(Agent agent UNUSED)
{
    return true;
}

static Point point_of(Agent agent)
{
    const Boids *boids = agent.state;
    return is_prey(agent) ? flock_point(&boids->prey, agent.row) : boids->predators[agent.row].at;
}

/* A predator has no position until the hunt starts. */
static Position position(Agent agent)
{
    const Boids *boids = agent.state;
    bool is_placed = is_prey(agent) || boids->ledger->hunting;
    return is_placed ? position_of(&boids->rules, point_of(agent))
                     : (Position){(double)NAN, (double)NAN, (double)NAN};
}

static double vision_radius(Agent agent)
{
    const Boids *boids = agent.state;
    return (double)(is_prey(agent)
                        ? boids->prey_genes[agent_id(agent)].gene[GENE_PREY_VISION]
                        : boids->hunter_genes[agent.row].gene[GENE_PREDATOR_VISION - PREY_GENES]);
}

static ShortText title(Agent agent)
{
    return text_format("%s %" PRIu64, agent.kind->name, agent_id(agent));
}

static void set_inspected(void *state, Agent agent)
{
    Boids *boids = state;
    boids->inspected_at = point_of(agent);
    boids->inspected_vision = (float)vision_radius(agent);
}

static ShortText visible_text(Agent agent)
{
    const BoidsInSight *seen = (const BoidsInSight *)agent.related;
    if (!is_prey(agent))
        return text_format("%" PRId64 " prey", seen->prey);
    return text_format("%" PRId64 " prey, %" PRId64 " predator%s", seen->prey - 1, seen->predators,
                       seen->predators == 1 ? "" : "s");
}

static double age(Agent agent, int part UNUSED)
{
    const BoidRules *rules = &((const Boids *)agent.state)->rules;
    return (double)(agent.ticks -
                    (boids_generation(rules, agent.ticks) - 1) * boids_generation_ticks(rules));
}

static double speed(Agent agent, int part UNUSED)
{
    return (double)vec3_length(flock_velocity(&((const Boids *)agent.state)->prey, agent.row));
}

enum { VX, VY, VZ, ALIVE, KILLS };

static double predator_value(Agent agent, int part)
{
    const Boids *boids = agent.state;
    const Predator *self = &boids->predators[agent.row];
    Vec3 velocity = vec3_scale(self->heading, boids->rules.predator_speed);
    const double hunting[] = {(double)velocity.x, (double)velocity.y, (double)velocity.z,
                              exists(agent), self->kills};
    const double waiting[] = {(double)NAN, (double)NAN, (double)NAN, 1, 0};
    return (boids->ledger->hunting ? hunting : waiting)[part];
}

static ShortText busy_for(Agent agent)
{
    return text_format("%u ticks", ((const Boids *)agent.state)->predators[agent.row].busy);
}

/* clang-format off */
#define AXIS(name, i) COORDINATE(name, i, TYPE_DOUBLE, "position, in units; empty for a predator before the hunt")
#define COORDINATES AXIS("x", 0), AXIS("y", 1), AXIS("z", 2)
#define VELOCITY(name) {#name, DUMP | IMPORT | CHECK, "velocity, in units per tick; empty for a predator before the hunt", \
                        ELEMENT(Boids, prey.name), {-1.1 * FASTEST_PREY}, {1.1 * FASTEST_PREY}}
#define GENE_RANGE(i) CONSTANT(Boids, rules.range[i].min, 1), CONSTANT(Boids, rules.range[i].max, 1)
#define PREY_GENE(i, name, help) {name, GENE | BY_ID, help, MEMBER(Boids, prey_genes, gene[i]), GENE_RANGE(i)},
#define PREDATOR_GENE(i, name, help) \
    {name, GENE, help, MEMBER(Boids, hunter_genes, gene[i - PREY_GENES]), GENE_RANGE(i)},

static const Attribute prey_attributes[] = {
    {"species", DUMP, "prey or predator", .text = agent_kind_name},
    {"id", DUMP, "the boid's number within its species and generation, from 0", .text = agent_id_text},
    {"alive", DUMP | IMPORT | CHECK, "0 if the boid has been caught or erased, otherwise 1", ELEMENT(Boids, alive), {0}, {1}},
    COORDINATES, VELOCITY(vx), VELOCITY(vy), VELOCITY(vz),
    PREY_GENE_LIST(PREY_GENE)
    {"speed", GAUGE, .high = CONSTANT(Boids, rules.prey_speed, 1), speed},
    {"sees", SHOW, .text = visible_text},
    {"age", SHOW, NULL, {TYPE_UINT64}, .compute = age},
};

static const Attribute predator_attributes[] = {
    {"species", DUMP, .text = agent_kind_name},
    {"id", DUMP, .text = agent_id_text},
    {"alive", DUMP, NULL, {TYPE_UINT8}, .compute = predator_value, ALIVE},
    COORDINATES,
    {"vx", DUMP | IMPORT, NULL, {TYPE_FLOAT}, .compute = predator_value, VX},
    {"vy", DUMP | IMPORT, NULL, {TYPE_FLOAT}, .compute = predator_value, VY},
    {"vz", DUMP | IMPORT, NULL, {TYPE_FLOAT}, .compute = predator_value, VZ},
    PREDATOR_GENE_LIST(PREDATOR_GENE)
    {"kills", DUMP | SHOW, "how many prey a predator has caught in this generation", {TYPE_UINT32},
     .compute = predator_value, KILLS},
    {"busy for", SHOW, .text = busy_for},
    {"sees", SHOW, .text = visible_text},
    {"age", SHOW, NULL, {TYPE_UINT64}, .compute = age},
};

static const AgentKind kinds[] = {
    [BOIDS_PREY] = {"prey", FLOCK, ROWS(prey_attributes), exists, position, ELEMENT(Boids, prey.id),
                    .dumps_all_rows = true, FIRST_PREY, title, vision_radius,
                    .maker = &prey_maker, exists, .reuses_ids = true},
    [BOIDS_PREDATORS] = {"predator", PREDATOR_ROWS, ROWS(predator_attributes), exists, position,
                         .dumps_all_rows = true, FIRST_PREDATOR, title, vision_radius,
                         .maker = &predator_maker, always, .reuses_ids = true},
};

static const Attribute checks[] = {
    RANGE(MEMBER(Boids, predators, heading.x), {-1.01}, {1.01}),
    RANGE(MEMBER(Boids, predators, heading.y), {-1.01}, {1.01}),
    RANGE(MEMBER(Boids, predators, heading.z), {-1.01}, {1.01}),
    RANGE(MEMBER(Boids, ledger, hunting), {0}, {1}),
    RANGE(MEMBER(Boids, ledger, hunting), {0}, CONSTANT(Boids, rules.predators, 1)),
    RANGE(MEMBER(Boids, ledger, last_kill), {0}, TICKS_PLUS(0)),
    RANGE(MEMBER(Boids, ledger, spacing[SPACING_SETTLED].sum), TOTAL_RANGE),
    RANGE(MEMBER(Boids, ledger, spacing[SPACING_SETTLED].count), TOTAL_RANGE),
    RANGE(MEMBER(Boids, ledger, spacing[SPACING_AFTER_HUNT].sum), TOTAL_RANGE),
    RANGE(MEMBER(Boids, ledger, spacing[SPACING_AFTER_HUNT].count), TOTAL_RANGE),
};
/* clang-format on */

const AgentTables boids_agents = {ROWS(kinds), ROWS(checks), .set_inspected = set_inspected};
