/* Selection's tables, and its statistics. */
#include "core/moments.h"
#include "worlds/selection/cpu.h"
#include "worlds/selection/observe.h"
#include "worlds/selection/paint.h"
#include "worlds/selection/params.h"
#include "worlds/selection/stored.h"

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

#define TRAIT_COLUMN(trait, name) [MEAN(trait)] = {name, COLUMN_REAL, "mean over the living"},
#define TRAIT_FIGURE(trait, name) {name, NULL, "mean " name, {name}},
#define TRAIT_TRAIT(trait, name) [trait] = {name},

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

static const Trait traits[] = {EACH_TRAIT(TRAIT_TRAIT)};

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

static const char *const brushes[] = {
    [PAINT_FOOD] = "food", [PAINT_ORGANISMS] = "organisms", [PAINT_EMPTY] = "empty", NULL};

static const char *const death_causes[] = {
    [DEATH_STARVED] = "starved", [DEATH_KILLED] = "was killed in a fight"};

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
    {"large", 100, BUSY "population=5000\n food=5000\n world_size=50", true},
};

static const Trial workloads[] = {
    {"1,000", 2000, "population=1000\n food=2000\n world_size=50"},
    {"100,000", 20, "population=1e5\n food=2e5\n world_size=500"},
    {"1,000,000", 20, "population=1e6\n food=2e6\n world_size=1581"},
};

static const Field fields[] = {
    FIELD(Selection, tag, ORGANISMS, FIELD_TAG),
    FIELD(Selection, organisms, ORGANISMS, FIELD_KEPT),
    FIELD(Selection, food_id, FOODS, FIELD_ID),
    FIELD(Selection, food, FOODS, FIELD_KEPT),
    FIELD(Selection, totals, SINGLE, FIELD_KEPT),
    FIELD(Selection, extent, SINGLE, FIELD_KEPT),
    FIELD(Selection, calendar, SINGLE, FIELD_KEPT),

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
};

/* Enough for everyone to split, once there are half as many again. */
static size_t room_for(size_t organisms)
{
    return MIN(3 * organisms + 16, MAX_ROWS);
}

static size_t rows_wanted(const void *state, size_t arrivals)
{
    const Selection *world = state;
    size_t organisms = world->extent->used + arrivals;
    return organisms <= world->capacity / 2 ? world->capacity : room_for(organisms);
}

static void resize(size_t organisms, size_t *rows)
{
    rows[ORGANISMS] = organisms;
    rows[ORGANISM_BINS] = spatial_bin_rows(organisms);
}

static WorldPlan plan(const Params *values)
{
    Selection world = {0};
    selection_configure(&(State){.data = &world}, values);
    WorldPlan plan = {
        .width = (double)world.rules.side,
        .height = (double)world.rules.side,
        .rows = {[FOODS] = world.food_count,
                 [FOOD_BINS] = spatial_bin_rows(world.food_count),
                 [SINGLE] = 1},
        .agents = 1.5 * world.first_population + 0.5 * world.food_count,
        .tick_cost = 150.0 * world.first_population + 10.0 * world.food_count,
    };
    resize(room_for(world.first_population), plan.rows);
    for (int trait = 0; trait < TRAITS; trait++) {
        plan.trait_low[trait] = (double)world.rules.range[trait].min;
        plan.trait_high[trait] = (double)world.rules.range[trait].max;
    }
    return plan;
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
    value[POWER_WITH_TEAMMATE] =
        mean_of((double)sums.cooperators_power, sums.cooperators) / (double)range[POWER].scale;
    value[POWER_ALONE] = mean_of((double)(sums.trait[POWER] - sums.cooperators_power),
                                 population - sums.cooperators) /
                         (double)range[POWER].scale;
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
    .name = "selection",
    .summary = "organisms that forage, fight, flee and team up",
    .showcase = "selection",
    .ending = "the population passed 2^30, the most that can be held",
    .shape = SHAPE_PLANE,
    .pace = 100,
    .scope = 20,
    .params = ROWS(selection_params),
    .columns = ROWS(columns),
    .species = ROWS(species),
    .charts = ROWS(charts),
    .figures = ROWS(figures),
    .trials = ROWS(trials),
    .workloads = ROWS(workloads),
    .traits = ROWS(traits),
    .brushes = brushes,
    .death_causes = death_causes,
    .headlines = {"population", "fighter_share", "power"},
    .layout = LAYOUT(Selection, fields),
    .plan = plan,
    .configure = selection_configure,
    .rows_wanted = rows_wanted,
    .resize = resize,
    .populate = selection_populate,
    .paint = selection_paint,
    .pick = selection_pick,
    .inspect = selection_inspect,
    .find_fault = selection_find_fault,
    .dump = selection_dump,
    .report = report,
    .cpu = &selection_cpu,
};
