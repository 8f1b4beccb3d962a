#include "worlds/selection/params.h"

#include "core/moments.h"
#include "worlds/selection/state.h"

typedef struct {
    double food_energy, regrow_ticks, split_energy, mutation_rate, mutation_size, heredity;
    double faster_escapes, anyone_kills, fight_threshold, cooldown_ticks, team_radius;
    double follow_distance, reach, stride;
    double population, food, energy, world_size, boundary, spirit_gene;
    double aggressiveness_min, aggressiveness_max, strength_min, strength_max;
    double leadership_min, leadership_max, radius_min, radius_max;
    double speed_min, speed_max, sense_min, sense_max;
    double radius_cost, speed_cost, strength_cost, strength_power, radius_power;
    double aggression_weight, flight_weight;
} Named;

static const char *const boundaries[] = {[SPACE_WALLED] = "walls", [SPACE_TORUS] = "torus", NULL};

#define P(member) PARAM(Named, member)

/* clang-format off */
#define GENE_RANGE(gene, low, high, limit, step, unit) \
    {P(gene##_min), PARAM_REAL, AT_START, low, 0, limit, step, unit, "least " #gene, \
     .at_most = #gene "_max"}, \
    {P(gene##_max), PARAM_REAL, AT_START, high, 0, limit, step, unit, "greatest " #gene}

const Param selection_params[] = {
    {P(food_energy), PARAM_WHOLE, LIVE, 2e6, 0, 1e9, 1000, "", "energy in one item of food"},
    {P(regrow_ticks), PARAM_WHOLE, LIVE, 1000, 1, 1e9, 10, "ticks",
     "how long an eaten item takes to come back, somewhere else"},
    {P(split_energy), PARAM_WHOLE, LIVE, 4e6, 2, 1e10, 1000, "",
     "an organism with this much energy splits in two"},
    {P(mutation_rate), PARAM_REAL, LIVE, 0.25, 0, 1, 0.01, "per gene",
     "chance that a child's gene mutates"},
    {P(mutation_size), PARAM_REAL, LIVE, 0.2, 0, 1, 0.01, "",
     "the most that a mutation moves a gene, as a share of its range"},
    {P(heredity), PARAM_SWITCH, LIVE, 1, 0, 1, 1, "",
     "off is the control: children get random genes"},
    {P(faster_escapes), PARAM_SWITCH, LIVE, 0, 0, 1, 1, "",
     "a fighter catches a non-fighter just when it is the faster of the two"},
    {P(anyone_kills), PARAM_SWITCH, LIVE, 0, 0, 1, 1, "",
     "a non-fighter that wins a fight kills too"},
    {P(fight_threshold), PARAM_REAL, LIVE, 9.2, -1000, 1000, 0.2, "",
     "an organism is a fighter if its fight-or-flight sum is above this"},
    {P(cooldown_ticks), PARAM_WHOLE, LIVE, 25, 0, 1e6, 1, "ticks",
     "how long after a meeting an organism meets nobody"},
    {P(team_radius), PARAM_REAL, LIVE, 0.5, 0, 100, 0.05, "units",
     "teammates nearer than this lead and help each other"},
    {P(follow_distance), PARAM_REAL, LIVE, 0.25, 0, 100, 0.05, "units",
     "a follower heads for its leader when farther than this"},
    {P(reach), PARAM_REAL, LIVE, 0.1, 0, 100, 0.01, "units",
     "how far beyond its radius an organism can take food"},
    {P(stride), PARAM_REAL, LIVE, 0.08, 0, 10, 0.01, "units",
     "how far a speed of 1 goes in a tick"},

    {P(population), PARAM_WHOLE, AT_START, 10, 0, 1e8, 1, "", "organisms at the start"},
    {P(food), PARAM_WHOLE, AT_START, 20, 0, 2e8, 1, "", "items of food, eaten or not"},
    {P(energy), PARAM_WHOLE, AT_START, 2e6, 1, 1e10, 1000, "",
     "energy of each of the first organisms"},
    {P(world_size), PARAM_REAL, AT_START, 5, 0.1, 1e5, 0.5, "units", "side of the square"},
    {P(boundary), PARAM_CHOICE, AT_START, SPACE_WALLED, 0, 1, 1, "",
     "whether the edges reflect, or join the opposite ones", boundaries},
    {P(spirit_gene), PARAM_SWITCH, AT_START, 0, 0, 1, 1, "",
     "team spirit is a seventh gene, and is not tied to aggressiveness"},

    GENE_RANGE(aggressiveness, 1, 15, 100, 1, ""),
    GENE_RANGE(strength, 1, 15, 100, 1, ""),
    GENE_RANGE(leadership, 1, 15, 100, 1, ""),
    GENE_RANGE(radius, 0.02, 0.07, 10, 0.01, "units"),
    GENE_RANGE(speed, 0.01, 0.42, 10, 0.01, ""),
    GENE_RANGE(sense, 0, 0.4, 100, 0.05, "units"),

    {P(radius_cost), PARAM_REAL, AT_START, 200, 0, 1e5, 10, "", "consumption per unit of radius"},
    {P(speed_cost), PARAM_REAL, AT_START, 1000.0 / 41, 0, 1e5, 1, "",
     "consumption per unit of speed: 1000/41"},
    {P(strength_cost), PARAM_REAL, AT_START, 2000.0 / 14, 0, 1e5, 10, "",
     "consumption per unit of strength: 2000/14"},
    {P(strength_power), PARAM_REAL, AT_START, 2, 0, 1000, 0.5, "", "power per unit of strength"},
    {P(radius_power), PARAM_REAL, AT_START, 280, 0, 1e4, 10, "", "power per unit of radius"},
    {P(aggression_weight), PARAM_REAL, AT_START, 4, 0, 1000, 0.5, "",
     "what a unit of aggressiveness adds to the fight-or-flight sum"},
    {P(flight_weight), PARAM_REAL, AT_START, 7 * 1400.0 / 41, 0, 1e5, 10, "",
     "what a unit of speed takes from that sum: 7 x 1400/41"},
};
/* clang-format on */

static TraitRange trait_range(double min, double max)
{
    return (TraitRange){(float)min, (float)max, moments_scale(max)};
}

/* Power and consumption rise with every gene that they depend on. */
static void derive_ranges(SelectionRules *rules)
{
    Organism least = {0};
    Organism most = {0};
    for (int gene = 0; gene < GENES; gene++) {
        least.gene[gene] = rules->range[gene].min;
        most.gene[gene] = rules->range[gene].max;
    }
    rules->range[POWER] = trait_range(power_of(rules, &least), power_of(rules, &most));
    rules->range[CONSUMPTION] =
        trait_range((double)consumption_of(rules, &least), (double)consumption_of(rules, &most));
}

static SelectionRules rules_of(const Named *p)
{
    SelectionRules rules = {
        .side = (float)p->world_size,
        .length_unit = (float)ldexp(p->world_size, -32),
        .boundary = (Boundary)p->boundary,
        .range = {[AGGRESSIVENESS] = trait_range(p->aggressiveness_min, p->aggressiveness_max),
                  [STRENGTH] = trait_range(p->strength_min, p->strength_max),
                  [LEADERSHIP] = trait_range(p->leadership_min, p->leadership_max),
                  [TEAM_SPIRIT] = trait_range(
                      0, (double)((float)p->aggressiveness_max - (float)p->aggressiveness_min)),
                  [RADIUS] = trait_range(p->radius_min, p->radius_max),
                  [SPEED] = trait_range(p->speed_min, p->speed_max),
                  [SENSE] = trait_range(p->sense_min, p->sense_max),
                  [ENERGY] = {0, (float)p->split_energy, 1}},
        .radius_cost = p->radius_cost,
        .speed_cost = p->speed_cost,
        .strength_cost = p->strength_cost,
        .strength_power = p->strength_power,
        .radius_power = p->radius_power,
        .aggression_weight = p->aggression_weight,
        .flight_weight = p->flight_weight,
        .fight_threshold = p->fight_threshold,
        .reach = (float)p->reach,
        .stride = (float)p->stride,
        .team_radius = (float)p->team_radius,
        .follow_distance = (float)p->follow_distance,
        .mutation_size = (float)p->mutation_size,
        .start_energy = (int64_t)p->energy,
        .food_energy = (int64_t)p->food_energy,
        .split_energy = (int64_t)p->split_energy,
        .regrow_ticks = (uint32_t)p->regrow_ticks,
        .cooldown_ticks = (uint32_t)p->cooldown_ticks,
        .mutation = chance_of(p->mutation_rate),
        .heredity = p->heredity != 0,
        .spirit_gene = p->spirit_gene != 0,
        .faster_escapes = p->faster_escapes != 0,
        .anyone_kills = p->anyone_kills != 0,
    };
    derive_ranges(&rules);
    return rules;
}

void selection_configure(const State *state, const Params *values)
{
    Named p = PARAMS_AS(Named, values);
    Selection *world = state->data;
    world->rules = rules_of(&p);
    world->capacity = (uint32_t)state->rows[ORGANISMS];
    world->first_population = (uint32_t)p.population;
    world->food_count = (uint32_t)p.food;

    double smell = p.radius_max + p.reach + p.sense_max;
    world->hash.shape = spatial_shape(world->capacity / 2, 2 * p.radius_max / p.world_size, 2,
                                      world->rules.boundary);
    world->food_hash.shape =
        spatial_shape(world->food_count, smell / p.world_size, 2, world->rules.boundary);
}
