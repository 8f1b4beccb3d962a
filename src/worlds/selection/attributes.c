/* Describes the selection world's kinds of agent, and their attributes. */
#include "core/attribute.h"
#include "worlds/selection/stats_and_drawing.h"

#include <inttypes.h>

extern const AgentMaker organism_maker, food_maker;

static const Organism *organism_of(Agent agent)
{
    return &((const Selection *)agent.state)->organisms[agent.row];
}

static const SelectionRules *rules_of(Agent agent)
{
    return &((const Selection *)agent.state)->rules;
}

static bool is_alive(Agent agent)
{
    return agent_id(agent) != 0;
}

static Position position(Agent agent)
{
    return position_of(agent.state, organism_of(agent)->x, organism_of(agent)->y);
}

static double sight(Agent agent)
{
    const float *gene = organism_of(agent)->gene;
    return (double)(gene[RADIUS] + rules_of(agent)->reach + gene[SENSE]);
}

static double age(Agent agent, int part UNUSED)
{
    return (double)(agent.ticks - organism_of(agent)->born);
}

static double computed_trait(Agent agent, int trait)
{
    return (double)trait_of(rules_of(agent), organism_of(agent), (uint32_t)trait);
}

static ShortText kind_text(Agent agent)
{
    return text_format(is_fighter(rules_of(agent), organism_of(agent)) ? "fighter" : "non_fighter");
}

/* In a dump, a tag has an x in front, or a spreadsheet would round it as a number. */
static ShortText tag_text(Agent agent)
{
    return text_format("x%016" PRIx64, agent_id(agent));
}

static ShortText team_tag_text(Agent agent)
{
    uint64_t team = organism_of(agent)->team;
    return team ? text_format("x%016" PRIx64, team) : (ShortText){""};
}

/* On screen, four digits of a tag are enough to tell organisms apart. */
static ShortText title(Agent agent)
{
    return text_format("%sfighter %04x, age %.0f",
                       is_fighter(rules_of(agent), organism_of(agent)) ? "" : "non-",
                       (unsigned)(agent_id(agent) >> 48), age(agent, 0));
}

static void set_inspected(void *state, Agent agent)
{
    ((Selection *)state)->inspected_row = (uint32_t)agent.row;
}

static ShortText team_text(Agent agent)
{
    const TeamCount *count = (const TeamCount *)agent.related;
    uint64_t team = organism_of(agent)->team;
    return team ? text_format("%04x, %" PRId64 " strong, %" PRId64 " near", (unsigned)(team >> 48),
                              count->members, count->near)
                : (ShortText){"none"};
}

static ShortText fight_or_flight_text(Agent agent)
{
    const SelectionRules *rules = rules_of(agent);
    const Organism *self = organism_of(agent);
    double aggression = rules->aggression_weight * (double)self->gene[AGGRESSIVENESS];
    double flight = rules->flight_weight * (double)self->gene[SPEED];
    double power = power_of(rules, self);
    return text_format("%.0f+%.0f-%.0f = %.0f %s %g", aggression, power, flight,
                       aggression + power - flight, is_fighter(rules, self) ? ">" : "<",
                       rules->fight_threshold);
}

static bool is_edible(Agent agent)
{
    return ((const Selection *)agent.state)->food[agent.row].wait == 0;
}

static Position food_position(Agent agent)
{
    const Food *food = &((const Selection *)agent.state)->food[agent.row];
    return position_of(agent.state, food->x, food->y);
}

static double food_energy(Agent agent, int part UNUSED)
{
    return (double)rules_of(agent)->food_energy;
}

/* clang-format off */
#define COORDINATES COORDINATE("x", 0, TYPE_DOUBLE, "distance from the left edge, in units"), \
                    COORDINATE("y", 1, TYPE_DOUBLE, "distance from the top edge, in units")
#define RANGE_OF(i) CONSTANT(Selection, rules.range[i].min, 1), CONSTANT(Selection, rules.range[i].max, 1)
#define GENE_ROW(i, name, help) {name, GENE, help, MEMBER(Selection, organisms, gene[i]), RANGE_OF(i)},
#define COMPUTED_ROW(i, name, help) \
    {name, DUMP | GAUGE | COLOUR, help, {TYPE_FLOAT}, RANGE_OF(i), computed_trait, i},

/* Energy comes first in a dump and in the inspector, but last among the traits. */
static const Attribute organism_attributes[] = {
    {"kind", DUMP, "fighter, non_fighter or food", .text = kind_text},
    {"id", DUMP, "an organism's tag (x and 16 hexadecimal digits), or a food item's number",
     .text = tag_text},
    COORDINATES,
    {"team", DUMP | IMPORT | TAG, "the tag of the team's founder; empty with no team", .text = team_tag_text},
    {"team", SHOW, .text = team_text},
    {"fight or flight", SHOW, .text = fight_or_flight_text},
    {"age", DUMP | IMPORT, "ticks since the organism was born", {TYPE_UINT64}, .compute = age},
    {"energy", DUMP | IMPORT | POSITIVE | GAUGE, "energy held, or gained by eating the food",
     MEMBER(Selection, organisms, energy), RANGE_OF(ENERGY)},
    GENE_LIST(GENE_ROW)
    COMPUTED_TRAIT_LIST(COMPUTED_ROW)
    {"energy", COLOUR, NULL, MEMBER(Selection, organisms, energy), RANGE_OF(ENERGY)},
};

static const Attribute food_attributes[] = {
    {"kind", DUMP, .text = agent_kind_name},
    {"id", DUMP, .text = agent_id_text},
    COORDINATES,
    {"energy", DUMP, NULL, {TYPE_INT64}, .compute = food_energy},
};

static const AgentKind kinds[] = {
    {"organism", ORGANISMS, ROWS(organism_attributes), is_alive, position, ELEMENT(Selection, tag),
     .title = title, sight, .maker = &organism_maker, is_alive, .has_tag_ids = true},
    {"food", FOODS, ROWS(food_attributes), is_edible, food_position, ELEMENT(Selection, food_id),
     .maker = &food_maker},
};

static const Attribute checks[] = {
    RANGE(MEMBER(Selection, organisms, heading.x), {-1.01}, {1.01}),
    RANGE(MEMBER(Selection, organisms, heading.y), {-1.01}, {1.01}),
    RANGE(MEMBER(Selection, organisms, energy), {1}, {0x1p61}),
    RANGE(MEMBER(Selection, extent, used), {0}, CONSTANT(Selection, capacity, 1)),
    RANGE(MEMBER(Selection, extent, added), {0}, {0}),
    RANGE(MEMBER(Selection, totals, births), TOTAL_RANGE),
    RANGE(MEMBER(Selection, totals, starved), TOTAL_RANGE),
    RANGE(MEMBER(Selection, totals, killed), TOTAL_RANGE),
    RANGE(MEMBER(Selection, calendar, ticks), TICKS_PLUS(0), TICKS_PLUS(0)),
    RANGE(MEMBER(Selection, calendar, last_death), {0}, TICKS_PLUS(0)),
};
/* clang-format on */

/* Refuses organisms beyond the rows in use, and a total energy that could overflow. */
static const char *find_invalid(const void *state, uint64_t ticks UNUSED)
{
    const Selection *world = state;
    int64_t energy = 0;
    for (size_t row = 0; row < world->capacity; row++) {
        if (world->tag[row] && row >= world->extent->used)
            return "tag";
        energy += world->tag[row] ? world->organisms[row].energy : 0;
        if (energy >= INT64_MAX / 2)
            return "organisms";
    }
    return NULL;
}

const AgentTables selection_agents = {ROWS(kinds), ROWS(checks), find_invalid,
                                      .set_inspected = set_inspected};
