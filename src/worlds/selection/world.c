/* Defines the selection world: its tables, sizing, tick loop and statistics. */
#include "core/world.h"
#include "core/moments.h"
#include "worlds/selection/stats_and_drawing.h"

static const char *const boundaries[] = {[SPACE_WALLED] = "walls", [SPACE_TORUS] = "torus", NULL};

BEGIN_WORLD(selection, Selection, SELECTION_PARAMS);

enum {
    POPULATION,
    FIRST_TRAIT,
    FIGHTER_SHARE = FIRST_TRAIT + TRAITS,
    COOPERATOR_SHARE,
    POWER_WITH_TEAMMATE,
    POWER_ALONE,
    FIGHTERS,
    COOPERATORS,
    LONERS,
    FOOD,
    BIRTHS,
    STARVED,
    KILLED
};

#define MEAN(trait) (FIRST_TRAIT + (trait))

#define TRAIT_COLUMN(trait, name, help) [MEAN(trait)] = {name, COLUMN_REAL, "mean over the living"},
#define TRAIT_FIGURE(trait, name, help) {name, NULL, "mean " name, {name}},

static const Column columns[] = {
    [POPULATION] = {"population", COLUMN_COUNT, "organisms alive"},
    [FIGHTER_SHARE] = {"fighter_share", COLUMN_REAL, "share of them that are fighters"},
    [COOPERATOR_SHARE] = {"cooperator_share", COLUMN_REAL,
                          "share that have a teammate within team_radius"},
    [POWER_WITH_TEAMMATE] = {"power_with_teammate", COLUMN_REAL, "mean power of those"},
    [POWER_ALONE] = {"power_alone", COLUMN_REAL, "mean power of the rest"},
    [FIGHTERS] = {"fighters", COLUMN_COUNT, "organisms that fight"},
    [COOPERATORS] = {"cooperators", COLUMN_COUNT, "organisms with a teammate within team_radius"},
    [LONERS] = {"loners", COLUMN_COUNT, "organisms that are neither"},
    [FOOD] = {"food", COLUMN_COUNT, "items there to be eaten"},
    [BIRTHS] = {"births", COLUMN_COUNT, "splits so far"},
    [STARVED] = {"deaths_starved", COLUMN_COUNT, "deaths from hunger so far"},
    [KILLED] = {"deaths_killed", COLUMN_COUNT, "deaths in fights so far"},
    EACH_TRAIT(TRAIT_COLUMN)};

/* Glyphs run from large to small. */
static const Species species[] = {
    [KIND_ANY] = {"population", POPULATION, HUE_TEXT, LAYER_NORMAL, L"", ""},
    [KIND_FOOD] = {"food", FOOD, HUE_GREEN, LAYER_NORMAL, L"♣", "%"},
    [KIND_LONER] = {"loners", LONERS, HUE_TEXT, LAYER_NORMAL, L"Oo°", "Oo."},
    [KIND_COOPERATOR] = {"cooperators", COOPERATORS, HUE_YELLOW, LAYER_BOLD, L"●•∙", "#=-"},
    [KIND_FIGHTER] = {"fighters", FIGHTERS, HUE_RED, LAYER_BOLD, L"Xx×", "Xx^"},
};

static const Chart charts[] = {
    {"kinds", false, 3, {{LONERS, HUE_TEXT}, {COOPERATORS, HUE_YELLOW}, {FIGHTERS, HUE_RED}}},
    {"temper",
     false,
     3,
     {{MEAN(AGGRESSIVENESS), HUE_RED},
      {MEAN(STRENGTH), HUE_MAGENTA},
      {MEAN(LEADERSHIP), HUE_YELLOW}}},
    {"body",
     false,
     3,
     {{MEAN(SPEED), HUE_CYAN}, {MEAN(SENSE), HUE_GREEN}, {MEAN(RADIUS), HUE_BLUE}}},
    {"power", false, 2, {{POWER_ALONE, HUE_RED}, {POWER_WITH_TEAMMATE, HUE_YELLOW}}},
    {"supply", false, 2, {{POPULATION, HUE_TEXT}, {FOOD, HUE_GREEN}}},
};

static const Figure figures[] = {
    {"population", NULL, "organisms", {"population", "fighters", "cooperators"}},
    {"cooperation", NULL, "share of the population", {"cooperator_share", "fighter_share"}},
    {"team_power", NULL, "mean power", {"power_with_teammate", "power_alone"}},
    EACH_TRAIT(TRAIT_FIGURE)};

static const char *const death_causes[] = {
    [DEATH_STARVED] = "starved", [DEATH_KILLED] = "was killed in a fight"};
static const char *const death_names[] = {[DEATH_STARVED] = "starved", [DEATH_KILLED] = "killed"};

#define BUSY "regrow_ticks=3\n cooldown_ticks=2\n strength_cost=2e4\n stride=0.3\n"

static const Trial trials[] = {
    {"boom", 100,
     BUSY "population=12\n food=30\n world_size=2\n [tick 20]\n anyone_kills=on\n [tick 90]\n "
          "faster_escapes=on\n heredity=off"},
    {"paint", 12,
     BUSY "[tick 3]\n paint=organisms 1 1 3\n paint=food 5 5 1\n [tick 7]\n paint=empty 0 0 2"},
    {"nobody", 9, "population=0\n food=0"},
    {"one", 9, BUSY "population=1\n food=1\n world_size=0.1"},
    {"one past a block", 9, BUSY "population=257\n food=257\n boundary=torus\n spirit_gene=on"},
    {"one bin", 9, BUSY "population=90\n food=90\n world_size=0.1\n fight_threshold=40"},
    {"wide", 4, BUSY "population=2100\n food=4100\n world_size=20"},
    {"large", 100, BUSY "population=5000\n food=5000\n world_size=50", TRIAL_LARGE},
};

static const Trial workloads[] = {
    {"1,000", 2000, "population=1000\n food=2000\n world_size=50"},
    {"100,000", 20, "population=1e5\n food=2e5\n world_size=500"},
    {"1,000,000", 20, "population=1e6\n food=2e6\n world_size=1581"},
};

static const Field fields[] = {
    FIELD(Selection, tag, ORGANISMS, FIELD_TAG),
    FIELD(Selection, organisms, ORGANISMS, FIELD_STATE),
    FIELD(Selection, food_id, FOODS, FIELD_ID),
    FIELD(Selection, food, FOODS, FIELD_STATE),
    FIELD(Selection, totals, SINGLE, FIELD_STATE),
    FIELD(Selection, extent, SINGLE, FIELD_STATE),
    FIELD(Selection, calendar, SINGLE, FIELD_STATE),

    SPATIAL_FIELDS(Selection, hash, ORGANISMS, ORGANISM_BINS),
    SPATIAL_FIELDS(Selection, food_hash, FOODS, FOOD_BINS),
    FIELD(Selection, sorted_tag, ORGANISMS, FIELD_SCRATCH),
    FIELD(Selection, sorted, ORGANISMS, FIELD_SCRATCH),
    FIELD(Selection, sorted_food_id, FOODS, FIELD_SCRATCH),
    FIELD(Selection, sorted_food, FOODS, FIELD_SCRATCH),
    FIELD(Selection, bids, FOODS, FIELD_SCRATCH),
    FIELD(Selection, claims, ORGANISMS, FIELD_SCRATCH),
    FIELD(Selection, proposals, ORGANISMS, FIELD_SCRATCH),
    FIELD(Selection, outcomes, ORGANISMS, FIELD_SCRATCH),
    FIELD(Selection, has_bid, ORGANISMS, FIELD_SCRATCH),
    FIELD(Selection, is_busy, ORGANISMS, FIELD_SCRATCH),
};

/* Enough rows for every organism to split, even after the population has grown by half. */
static size_t capacity_for(size_t organisms)
{
    return MIN(3 * organisms + 16, MAX_ROWS);
}

static void grow(const void *state, size_t arrivals, size_t *rows)
{
    const Selection *world = state;
    size_t organisms = world->extent->used + arrivals;
    if (organisms > world->capacity / 2)
        rows[ORGANISMS] = capacity_for(organisms);
}

static void resize(size_t *rows)
{
    rows[ORGANISM_BINS] = spatial_bin_rows(rows[ORGANISMS]);
}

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

static void derive(const State *state, const Params *values)
{
    Selection *world = state->data;
    SelectionRules *rules = &world->rules;
    TraitRange *range = rules->range;
    double side = values->value[PARAM_world_size]; /* unrounded */
    rules->length_unit = (float)ldexp(side, -32);
    range[AGGRESSIVENESS] = trait_range(rules->aggressiveness_min, rules->aggressiveness_max);
    range[STRENGTH] = trait_range(rules->strength_min, rules->strength_max);
    range[LEADERSHIP] = trait_range(rules->leadership_min, rules->leadership_max);
    range[TEAM_SPIRIT] =
        trait_range(0, (double)(range[AGGRESSIVENESS].max - range[AGGRESSIVENESS].min));
    range[RADIUS] = trait_range(rules->radius_min, rules->radius_max);
    range[SPEED] = trait_range(rules->speed_min, rules->speed_max);
    range[SENSE] = trait_range(rules->sense_min, rules->sense_max);
    range[ENERGY] = (TraitRange){0, (float)rules->split_energy, 1};
    derive_ranges(rules);

    double food_reach = rules->radius_max + values->value[PARAM_reach] + rules->sense_max;
    world->capacity = (uint32_t)state->rows[ORGANISMS];
    world->hash.shape =
        spatial_shape(world->capacity / 2, 2 * rules->radius_max / side, 2, rules->boundary);
    world->food_hash.shape = spatial_shape(rules->food, food_reach / side, 2, rules->boundary);
}

static WorldPlan plan(const void *state)
{
    const SelectionRules *rules = &((const Selection *)state)->rules;
    WorldPlan plan = {
        .width = (double)rules->world_size,
        .height = (double)rules->world_size,
        .rows = {[FOODS] = rules->food, [FOOD_BINS] = spatial_bin_rows(rules->food), [SINGLE] = 1},
        .agents = 1.5 * rules->population + 0.5 * rules->food,
        .tick_cost = 150.0 * rules->population + 10.0 * rules->food,
    };
    plan.rows[ORGANISMS] = capacity_for(rules->population);
    resize(plan.rows);
    return plan;
}

static uint64_t count_ticks(const Engine *engine, void *state, uint64_t expected)
{
    const Selection *world = state;
    uint64_t ticks = expected;
    engine->fetch(engine, &ticks, &world->calendar->ticks, sizeof ticks);
    engine->wait(engine);
    return ticks;
}

static void report(const void *state, const int64_t *raw, Report *report)
{
    const Selection *world = state;
    const TraitRange *range = world->rules.range;
    SelectionSums sums;
    memcpy(&sums, raw, sizeof sums);
    int64_t population = sums.population;

    double *value = report->value;
    value[POPULATION] = (double)population;
    for (int trait = 0; trait < TRAITS; trait++)
        value[MEAN(trait)] =
            mean_of((double)sums.trait[trait], population) / (double)range[trait].scale;
    value[FIGHTER_SHARE] = mean_of((double)sums.fighters, population);
    value[COOPERATOR_SHARE] = mean_of((double)sums.cooperators, population);
    double scale = (double)range[POWER].scale;
    int64_t power_alone = sums.trait[POWER] - sums.cooperators_power;
    value[POWER_WITH_TEAMMATE] = mean_of((double)sums.cooperators_power, sums.cooperators) / scale;
    value[POWER_ALONE] = mean_of((double)power_alone, population - sums.cooperators) / scale;
    value[FIGHTERS] = (double)sums.fighters;
    value[COOPERATORS] = (double)sums.cooperators;
    value[LONERS] = (double)sums.loners;
    value[FOOD] = (double)sums.food;
    value[BIRTHS] = (double)sums.totals.births;
    value[STARVED] = (double)sums.totals.starved;
    value[KILLED] = (double)sums.totals.killed;
    report->extinct[KIND_ANY] = population == 0;
    report->extinct_at[KIND_ANY] = (uint64_t)sums.last_death;
    report->ended = world->capacity == MAX_ROWS && population > world->capacity / 2;
}

const World selection_world = {
    STANDARD_MEMBERS(selection),
    .summary = "organisms that forage, fight, flee and team up",
    .main_preset = "selection",
    .death_names = death_names,
    .end_reason = "the population passed 2^30, the most that can be held",
    .shape = SHAPE_PLANE,
    .default_speed = 100,
    .default_zoom = 20,
    .headlines = {"population", "fighter_share", "power"},
    .grow = grow,
    .resize = resize,
    .count_ticks = count_ticks,
};
