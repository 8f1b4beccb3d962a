/* Defines the blobs world: its tables, sizing and statistics. */
#include "core/world.h"
#include "core/moments.h"
#include "worlds/blobs/stats_and_drawing.h"

BEGIN_WORLD(blobs, Blobs, BLOBS_PARAMS);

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

static const char *const death_causes[] = {
    [DEATH_STARVED] = "starved", [DEATH_HATCHED] = "hatched", [DEATH_SPOILED] = "spoiled"};

static const Trial trials[] = {
    {"edits", 100,
     "width=31\n height=19\n sun=0.1\n egg_life=9\n [tick 7]\n mutation_rate=0.2\n paint=empty 29 "
     "3 5\n paint=blobs 3 3 2\n [tick 90]\n heredity=off"},
    {"one cell", 9, "width=1\n height=1\n blob_density=1\n living_cost=20"},
    {"nobody", 9, "width=5\n height=3\n blob_density=0"},
    {"one past a block", 12, "width=1\n height=257\n blob_density=0.6"},
    {"jammed", 12, "width=70\n height=61\n blob_density=0.9\n sun=1"},
    {"large", 45, "width=601\n height=500", TRIAL_LARGE},
};

static const Trial workloads[] = {
    {"64x64", 4000, ""},
    {"1000x1000", 100, "width=1000\n height=1000"},
};

enum { CELLS, SINGLE };

static const Field fields[] = {
    FIELD(Blobs, grass, CELLS, FIELD_STATE),    FIELD(Blobs, energy, CELLS, FIELD_STATE),
    FIELD(Blobs, blob, CELLS, FIELD_STATE),     FIELD(Blobs, egg_state, CELLS, FIELD_STATE),
    FIELD(Blobs, egg_age, CELLS, FIELD_STATE),  FIELD(Blobs, egg, CELLS, FIELD_STATE),
    FIELD(Blobs, ledger, SINGLE, FIELD_STATE),  FIELD(Blobs, last_death, SINGLE, FIELD_STATE),
    FIELD(Blobs, intent, CELLS, FIELD_SCRATCH),
};

static void derive(const State *state, const Params *values UNUSED)
{
    BlobRules *rules = &((Blobs *)state->data)->rules;
    rules->redraw = rules->heredity ? rules->mutation_rate : CERTAIN;
}

static WorldPlan plan(const void *state)
{
    const Blobs *world = state;
    size_t cells = (size_t)blobs_grass_groups(world) * GRASS_GROUP;
    return (WorldPlan){.width = world->rules.width,
                       .height = world->rules.height,
                       .rows = {[CELLS] = cells, [SINGLE] = 1},
                       .tick_cost = 30.0 * (double)cells};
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
    STANDARD_MEMBERS(blobs), .summary = "neural brains that evolve under a sun",
    .main_preset = "blobs",  .death_names = death_causes,
    .shape = SHAPE_GRID,     .default_speed = 20,
    .default_zoom = 1,       .headlines = {"blobs", "births", "mean_energy"},
};
