/* The blobs' tables. */
#include "core/moments.h"
#include "worlds/blobs/cpu.h"
#include "worlds/blobs/observe.h"
#include "worlds/blobs/paint.h"
#include "worlds/blobs/stored.h"

typedef struct {
    double sun, mutation_rate, heredity, grass_energy, living_cost, move_cost, action_cost,
        egg_life;
    double width, height, grass_density, blob_density, start_energy, egg_energy, energy_cap;
} Named;

#define P(member) PARAM(Named, member)

/* clang-format off */
static const Param params[] = {
    {P(sun), PARAM_REAL, LIVE, 0.03, 0, 1, 0.001, "per tick",
     "chance that a bare cell grows grass"},
    {P(mutation_rate), PARAM_REAL, LIVE, 0.01, 0, 1, 0.001, "per weight",
     "chance that a weight of a child's brain is drawn afresh"},
    {P(heredity), PARAM_SWITCH, LIVE, 1, 0, 1, 1, "",
     "off is the control: children get random brains"},
    {P(grass_energy), PARAM_WHOLE, LIVE, 40, 0, 65535, 1, "", "energy in one cell of grass"},
    {P(living_cost), PARAM_WHOLE, LIVE, 1, 0, 1000, 1, "per tick", "energy that being alive costs"},
    {P(move_cost), PARAM_WHOLE, LIVE, 1, 0, 1000, 1, "", "energy that trying to move costs"},
    {P(action_cost), PARAM_WHOLE, LIVE, 1, 0, 1000, 1, "",
     "energy that each try to eat, lay or fertilise costs"},
    {P(egg_life), PARAM_WHOLE, LIVE, 100, 1, 65535, 5, "ticks",
     "the age at which an egg that has not hatched is lost"},
    {P(width), PARAM_WHOLE, AT_START, 64, 1, 32768, 1, "cells", "width of the field"},
    {P(height), PARAM_WHOLE, AT_START, 64, 1, 32768, 1, "cells", "height of the field"},
    {P(grass_density), PARAM_REAL, AT_START, 0.5, 0, 1, 0.01, "",
     "share of the cells that start with grass"},
    {P(blob_density), PARAM_REAL, AT_START, 0.15, 0, 1, 0.01, "",
     "share of the cells that start with a blob"},
    {P(start_energy), PARAM_WHOLE, AT_START, 100, 1, 65535, 5, "",
     "energy of each of the first blobs", .at_most = "energy_cap"},
    {P(egg_energy), PARAM_WHOLE, AT_START, 50, 1, 65535, 5, "",
     "energy that an egg takes from its layer, and hatches with", .at_most = "energy_cap"},
    {P(energy_cap), PARAM_WHOLE, AT_START, 255, 1, 65535, 5, "",
     "the most energy that a blob can hold"},
};
/* clang-format on */

/* A species and the column that counts it have the same number. */
enum { BIRTHS = BLOBS_SPECIES, DEATHS, MEAN_ENERGY, MEAN_GENERATION, SUN, STORED, IN, SPENT, LOST };

static const Column columns[] = {
    [BLOBS_BLOBS] = {"blobs", COLUMN_COUNT, "blobs alive"},
    [BLOBS_EGGS] = {"eggs", COLUMN_COUNT, "eggs, fertilised or not"},
    [BLOBS_GRASS] = {"grass", COLUMN_COUNT, "cells with grass"},
    [BIRTHS] = {"births", COLUMN_COUNT, "eggs that have hatched so far"},
    [DEATHS] = {"deaths", COLUMN_COUNT, "blobs that have starved so far"},
    [MEAN_ENERGY] = {"mean_energy", COLUMN_REAL, "over the living blobs"},
    [MEAN_GENERATION] = {"mean_generation", COLUMN_REAL,
                         "over the living blobs; the first are generation 0"},
    [SUN] = {"sun", COLUMN_REAL, "the parameter, as it is now"},
    [STORED] = {"energy_stored", COLUMN_COUNT,
                "in blobs and eggs: exactly energy_in less the next two"},
    [IN] = {"energy_in", COLUMN_COUNT, "so far: eaten, or given at the start or by paint"},
    [SPENT] = {"energy_spent", COLUMN_COUNT, "so far: on living, moving and acting"},
    [LOST] = {"energy_lost", COLUMN_COUNT,
              "so far: over the cap, in spoiled eggs, or erased by paint"},
};

static const Species species[] = {
    [BLOBS_BLOBS] = {"blobs", BLOBS_BLOBS, HUE_RED, LAYER_NORMAL, L"●", "O"},
    [BLOBS_EGGS] = {"eggs", BLOBS_EGGS, HUE_YELLOW, LAYER_BOLD, L"•", "."},
    [BLOBS_GRASS] = {"grass", BLOBS_GRASS, HUE_GREEN, LAYER_GROUND, L"░", "\""},
};

static const Chart charts[] = {
    {"field",
     false,
     3,
     {{BLOBS_GRASS, HUE_GREEN}, {BLOBS_EGGS, HUE_YELLOW}, {BLOBS_BLOBS, HUE_RED}}},
    {"energy", false, 1, {{MEAN_ENERGY, HUE_RED}}},
    {"descent", false, 1, {{MEAN_GENERATION, HUE_MAGENTA}}},
    {"sun", false, 1, {{SUN, HUE_YELLOW}}},
};

static const Figure figures[] = {
    {"population", NULL, "cells", {"blobs", "eggs", "grass"}},
    {"energy", NULL, "mean energy of a blob", {"mean_energy"}},
    {"sun", NULL, "chance of new grass in a tick", {"sun"}},
};

static const char *const brushes[] = {
    [PAINT_GRASS] = "grass", [PAINT_BARE] = "bare",           [PAINT_BLOBS] = "blobs",
    [PAINT_EMPTY] = "empty", [PAINT_TOGGLE] = "toggle_grass", NULL};

static const char *const death_causes[] = {
    [DEATH_STARVED] = "starved", [DEATH_HATCHED] = "hatched", [DEATH_SPOILED] = "spoiled"};

static const Trait traits[] = {
    [TRAIT_ENERGY] = {"energy"},
    [TRAIT_AGE] = {"age"},
    [TRAIT_GENERATION] = {"generation", "mean_generation"},
    [TRAIT_SYNAPSES] = {"synapses"},
};

static const Trial trials[] = {
    {"edits", 100,
     "width=31\n height=19\n sun=0.1\n egg_life=9\n [tick 7]\n mutation_rate=0.2\n paint=empty 29 "
     "3 5\n paint=blobs 3 3 2\n [tick 90]\n heredity=off"},
    {"one cell", 9, "width=1\n height=1\n blob_density=1\n living_cost=20"},
    {"nobody", 9, "width=5\n height=3\n blob_density=0"},
    {"one past a block", 12, "width=1\n height=257\n blob_density=0.6"},
    {"jammed", 12, "width=70\n height=61\n blob_density=0.9\n sun=1"},
    {"large", 45, "width=601\n height=500", true},
};

static const Trial workloads[] = {
    {"64x64", 4000, ""},
    {"1000x1000", 100, "width=1000\n height=1000"},
};

enum { CELLS, SINGLE };

static const Field fields[] = {
    FIELD(Blobs, grass, CELLS, FIELD_KEPT),     FIELD(Blobs, energy, CELLS, FIELD_KEPT),
    FIELD(Blobs, blob, CELLS, FIELD_KEPT),      FIELD(Blobs, egg_state, CELLS, FIELD_KEPT),
    FIELD(Blobs, egg_age, CELLS, FIELD_KEPT),   FIELD(Blobs, egg, CELLS, FIELD_KEPT),
    FIELD(Blobs, ledger, SINGLE, FIELD_KEPT),   FIELD(Blobs, last_death, SINGLE, FIELD_KEPT),
    FIELD(Blobs, intent, CELLS, FIELD_SCRATCH),
};

static void configure(const State *state, const Params *values)
{
    Named p = PARAMS_AS(Named, values);
    Blobs *world = state->data;
    world->width = (uint32_t)p.width;
    world->height = (uint32_t)p.height;
    world->rules = (BlobRules){
        .grass_energy = (int32_t)p.grass_energy,
        .living_cost = (int32_t)p.living_cost,
        .move_cost = (int32_t)p.move_cost,
        .action_cost = (int32_t)p.action_cost,
        .energy_cap = (int32_t)p.energy_cap,
        .egg_energy = (int32_t)p.egg_energy,
        .start_energy = (int32_t)p.start_energy,
        .egg_life = (uint32_t)p.egg_life,
        .sun = chance_of(p.sun),
        .redraw = chance_of(p.heredity != 0 ? p.mutation_rate : 1),
        .first_grass = chance_of(p.grass_density),
        .first_blobs = chance_of(p.blob_density),
    };
}

static WorldPlan plan(const Params *values)
{
    Blobs world = {0};
    configure(&(State){.data = &world}, values);
    size_t cells = (size_t)blobs_tufts(&world) * TUFT;
    return (WorldPlan){.width = world.width,
                       .height = world.height,
                       .rows = {[CELLS] = cells, [SINGLE] = 1},
                       .tick_cost = 30.0 * (double)cells,
                       .trait_high = {[TRAIT_ENERGY] = world.rules.energy_cap,
                                      [TRAIT_AGE] = 2 * world.rules.energy_cap,
                                      [TRAIT_SYNAPSES] = INPUTS * OUTPUTS}};
}

static void report(const void *state, const int64_t *raw, Report *report)
{
    const Blobs *world = state;
    BlobSums sums;
    memcpy(&sums, raw, sizeof sums);
    int64_t blobs = sums.count[BLOBS_BLOBS];

    double *value = report->value;
    for (int kind = 0; kind < BLOBS_SPECIES; kind++)
        value[kind] = (double)sums.count[kind];
    value[BIRTHS] = (double)sums.ledger.births;
    value[DEATHS] = (double)sums.ledger.deaths;
    value[MEAN_ENERGY] = mean_of((double)sums.energy, blobs);
    value[MEAN_GENERATION] = mean_of((double)sums.generations, blobs);
    value[SUN] = (double)world->rules.sun * 0x1p-32;
    value[STORED] = (double)(sums.energy + sums.count[BLOBS_EGGS] * world->rules.egg_energy);
    value[IN] = (double)sums.ledger.energy_in;
    value[SPENT] = (double)sums.ledger.energy_spent;
    value[LOST] = (double)sums.ledger.energy_lost;
    report->extinct[BLOBS_BLOBS] = blobs == 0;
    report->extinct_at[BLOBS_BLOBS] = (uint64_t)sums.last_death;
}

const World blobs_world = {
    .name = "blobs",
    .summary = "neural brains that evolve under a sun",
    .showcase = "blobs",
    .shape = SHAPE_GRID,
    .pace = 20,
    .scope = 1,
    .params = ROWS(params),
    .columns = ROWS(columns),
    .species = ROWS(species),
    .charts = ROWS(charts),
    .figures = ROWS(figures),
    .trials = ROWS(trials),
    .workloads = ROWS(workloads),
    .brushes = brushes,
    .death_causes = death_causes,
    .wiring = &blobs_wiring,
    .traits = ROWS(traits),
    .headlines = {"blobs", "births", "mean_energy"},
    .layout = LAYOUT(Blobs, fields),
    .plan = plan,
    .configure = configure,
    .populate = blobs_populate,
    .paint = blobs_paint,
    .pick = blobs_pick,
    .inspect = blobs_inspect,
    .find_fault = blobs_find_fault,
    .dump = blobs_dump,
    .report = report,
    .cpu = &blobs_cpu,
};
