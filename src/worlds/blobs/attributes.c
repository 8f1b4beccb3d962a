/* Describes the blobs world's kinds of agent, and their attributes. */
#include "core/attribute.h"
#include "worlds/blobs/stats_and_drawing.h"

#include <inttypes.h>

extern const AgentMaker blob_maker, egg_maker, grass_maker;

static bool has_blob(Agent agent)
{
    return ((const Blobs *)agent.state)->energy[agent.row] > 0;
}

static bool has_egg(Agent agent)
{
    return ((const Blobs *)agent.state)->egg_state[agent.row] != NO_EGG;
}

static bool has_grass(Agent agent)
{
    return ((const Blobs *)agent.state)->grass[agent.row];
}

static const Creature *creature_of(Agent agent)
{
    const Blobs *world = agent.state;
    return &(agent.kind_index == BLOBS_BLOBS ? world->blob : world->egg)[agent.row];
}

static int get_weight(const void *brain, int output, int input)
{
    return brain_weight(brain, output, input);
}

static void set_weight(void *stored, int output, int input, int weight)
{
    Brain *brain = stored;
    uint16_t bit = (uint16_t)(1 << input);
    brain->excite[output] = (uint16_t)((brain->excite[output] & ~bit) | (weight > 0 ? bit : 0));
    brain->inhibit[output] = (uint16_t)((brain->inhibit[output] & ~bit) | (weight < 0 ? bit : 0));
}

/* The brain in an egg does not think yet. */
static void activity(Agent agent, uint32_t *inputs, uint32_t *outputs)
{
    *inputs = agent.kind_index == BLOBS_BLOBS ? sense(agent.state, agent.row) : 0;
    *outputs = brain_think(&creature_of(agent)->brain, *inputs);
}

static size_t row_around(Agent agent, uint32_t direction)
{
    GridCell at = step_toward(grid_cell_of(agent.state, agent.row), direction);
    return is_inside(agent.state, at) ? index_of(agent.state, at) : agent.row;
}

static double computed_trait(Agent agent, int trait)
{
    const Creature *blob = creature_of(agent);
    return (double)(trait == TRAIT_AGE ? agent.ticks - blob_birth(agent.state, blob)
                                       : count_synapses(&blob->brain));
}

static double fixed_energy(Agent agent, int kind)
{
    const BlobRules *rules = &((const Blobs *)agent.state)->rules;
    return kind == BLOBS_EGGS ? rules->egg_energy : rules->grass_energy;
}

static ShortText blob_title(Agent agent)
{
    return text_format("blob %" PRIu64, agent_id(agent));
}

static ShortText egg_kind(Agent agent)
{
    bool fertile = ((const Blobs *)agent.state)->egg_state[agent.row] == EGG_FERTILE;
    return text_format(fertile ? "fertile_egg" : "egg");
}

static ShortText egg_title(Agent agent)
{
    bool fertile = ((const Blobs *)agent.state)->egg_state[agent.row] == EGG_FERTILE;
    return text_format("%segg of blob %" PRIu64, fertile ? "fertile " : "", creature_of(agent)->id);
}

/* clang-format off */
static const WeightMatrix brain = {
    L"↖↑↗←·→↙↓↘1234•", "\\^/<.>/v\\1234e", " grass around it   energy  e",
    OUTPUTS, {"left", "right", "up", "down", "eat", "lay", "fertilise"},
    sizeof(Brain), get_weight, set_weight, activity};

#define CELL COORDINATE("x", 0, TYPE_UINT32, "the cell's column, from 0"), \
             COORDINATE("y", 1, TYPE_UINT32, "the cell's row, from 0 at the top")
#define ENERGY_RANGE {0}, CONSTANT(Blobs, rules.energy_cap, 1)

static const Attribute blob_attributes[] = {
    {"kind", DUMP, "blob, egg, fertile_egg or grass", .text = agent_kind_name},
    CELL,
    {"id", DUMP, "the blob's number; an egg has its mother's", MEMBER(Blobs, blob, id)},
    {"energy", DUMP | IMPORT | POSITIVE | GAUGE | COLOUR | CHECK, "energy held, or gained by eating the grass",
     ELEMENT(Blobs, energy), ENERGY_RANGE},
    {"age", DUMP | SHOW | COLOUR, "ticks since the blob appeared, or since the egg was laid",
     {TYPE_UINT64}, {0}, CONSTANT(Blobs, rules.energy_cap, 2), computed_trait, TRAIT_AGE},
    {"generation", DUMP | IMPORT | SHOW | COLOUR,
     "0 with no parents, else 1 + the higher parent's; an unfertilised egg has its mother's",
     MEMBER(Blobs, blob, generation), .mean = "mean_generation"},
    {"synapses", COLOUR, "the number of weights that are not 0", {TYPE_UINT32}, {0},
     {INPUTS * OUTPUTS}, computed_trait, TRAIT_SYNAPSES},
    {"brain", INHERITED | DUMP | IMPORT | SHOW, "a column for each weight of the brain: -1, 0 or 1",
     MEMBER(Blobs, blob, brain.excite[0]), .matrix = &brain},
};

static const Attribute egg_attributes[] = {
    {"kind", DUMP, .text = egg_kind},
    CELL,
    {"id", DUMP | IMPORT, NULL, MEMBER(Blobs, egg, id)},
    {"energy", DUMP | GAUGE, NULL, {TYPE_INT32}, ENERGY_RANGE, fixed_energy, BLOBS_EGGS},
    {"age", DUMP | IMPORT | GAUGE, NULL, ELEMENT(Blobs, egg_age), {0}, CONSTANT(Blobs, rules.egg_life, 1)},
    {"generation", DUMP | IMPORT | SHOW, NULL, MEMBER(Blobs, egg, generation)},
    {"brain", DUMP | IMPORT | SHOW, NULL, MEMBER(Blobs, egg, brain.excite[0]), .matrix = &brain},
};

static const Attribute grass_attributes[] = {
    {"kind", DUMP, .text = agent_kind_name},
    CELL,
    {"energy", DUMP, NULL, {TYPE_INT32}, .compute = fixed_energy, BLOBS_GRASS},
};

static const AgentKind kinds[] = {
    [BLOBS_BLOBS] = {"blob", 0, ROWS(blob_attributes), has_blob, .id = MEMBER(Blobs, blob, id),
                     .title = blob_title, .row_around = row_around, &blob_maker, has_blob},
    [BLOBS_EGGS] = {"egg", 0, ROWS(egg_attributes), has_egg, .first_watch_id = EGG_IN_CELL, egg_title,
                    .maker = &egg_maker, has_egg, .is_egg = true},
    [BLOBS_GRASS] = {"grass", 0, ROWS(grass_attributes), has_grass, .maker = &grass_maker},
};

static const Attribute checks[] = {
    RANGE(ELEMENT(Blobs, grass), {0}, {1}),
    RANGE(ELEMENT(Blobs, egg_state), {0}, {EGG_FERTILE}),
    RANGE(ELEMENT(Blobs, last_death), {0}, TICKS_PLUS(0)),
    RANGE(MEMBER(Blobs, ledger, births), TOTAL_RANGE),
    RANGE(MEMBER(Blobs, ledger, deaths), TOTAL_RANGE),
    RANGE(MEMBER(Blobs, ledger, energy_in), TOTAL_RANGE),
    RANGE(MEMBER(Blobs, ledger, energy_spent), TOTAL_RANGE),
    RANGE(MEMBER(Blobs, ledger, energy_lost), TOTAL_RANGE),
};
/* clang-format on */

const AgentTables blobs_agents = {ROWS(kinds), ROWS(checks)};
