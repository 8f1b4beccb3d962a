/* Defines the predprey world: its tables, sizing and statistics. */
#include "core/world.h"
#include "worlds/predprey/stats_and_drawing.h"

BEGIN_WORLD(predprey, Predprey, PREDPREY_PARAMS);

/* A species and the column that counts it have the same number. */
static const Column columns[] = {
    [PREDPREY_PREY] = {"prey", COLUMN_COUNT, "cells that hold prey"},
    [PREDPREY_PREDATORS] = {"predators", COLUMN_COUNT, "cells that hold predators"},
};

static const Species species[] = {
    [PREDPREY_PREY] = {"prey", PREDPREY_PREY, HUE_GREEN, LAYER_NORMAL, L"●", "o"},
    [PREDPREY_PREDATORS] = {"predators", PREDPREY_PREDATORS, HUE_RED, LAYER_BOLD, L"■", "X"},
};

static const Chart charts[] = {
    {"populations", false, 2, {{PREDPREY_PREY, HUE_GREEN}, {PREDPREY_PREDATORS, HUE_RED}}},
};

static const Figure figures[] = {
    {"populations", NULL, "cells", {"prey", "predators"}},
    {"phase", "prey", "predators", {"predators"}},
};

static const char *const death_causes[] = {
    [DEATH_CHANCE] = "died by chance", [DEATH_EATEN] = "was eaten", [DEATH_STARVED] = "starved"};

static const Trial trials[] = {
    {"edits", 100,
     "width=97\n height=45\n [tick 7]\n prey_death=0.4\n paint=empty 90 40 9\n paint=predators 31 "
     "3 2"},
    {"one cell", 9, "width=1\n height=1\n prey_density=1\n predator_density=0"},
    {"nobody", 9, "width=40\n height=3\n prey_density=0\n predator_density=0"},
    {"one past a block", 12, "width=32\n height=257"},
    {"one long row", 12, "width=8161\n height=2\n predator_death=1"},
    {"large", 100, "width=2050\n height=2000", TRIAL_LARGE},
};

static const Trial workloads[] = {
    {"256x256", 10000, ""},
    {"4096x4096", 200, "width=4096\n height=4096"},
};

enum { WORDS, SPECIES };

static const Field fields[] = {
    FIELD(Predprey, prey, WORDS, FIELD_STATE),
    FIELD(Predprey, predators, WORDS, FIELD_STATE),
    FIELD(Predprey, last_seen, SPECIES, FIELD_STATE),
    FIELD(Predprey, quarry, WORDS, FIELD_SCRATCH),
    FIELD(Predprey, hunters, WORDS, FIELD_SCRATCH),
    FIELD(Predprey, doomed, WORDS, FIELD_SCRATCH),
};

static void derive(const State *state, const Params *values)
{
    Predprey *grid = state->data;
    double survival =
        (1 - values->value[PARAM_prey_death]) * (1 - values->value[PARAM_predator_death]);
    grid->rules.new_predator_death = chance_of(1 - survival);
    grid->words = (grid->rules.width + WORD_CELLS - 1) / WORD_CELLS;
    grid->last_word = ~0U >> (grid->words * WORD_CELLS - grid->rules.width);
}

static WorldPlan plan(const void *state)
{
    const Predprey *grid = state;
    size_t words = (size_t)predprey_tally_items(grid) * TALLY_WORDS;
    return (WorldPlan){.width = grid->rules.width,
                       .height = grid->rules.height,
                       .rows = {[WORDS] = words, [SPECIES] = PREDPREY_SPECIES},
                       .tick_cost = 6.0 * (double)words};
}

static void report(const void *state UNUSED, const int64_t *raw, Report *report)
{
    PredpreySums sums;
    memcpy(&sums, raw, sizeof sums);
    for (int kind = 0; kind < PREDPREY_SPECIES; kind++) {
        report->value[kind] = (double)sums.count[kind];
        report->extinct[kind] = sums.count[kind] == 0;
        report->extinct_at[kind] = MIN((uint64_t)sums.last_seen[kind], report->tick);
    }
}

const World predprey_world = {
    STANDARD_MEMBERS(predprey),
    .summary = "a predator and prey cellular automaton",
    .main_preset = "predprey",
    .shape = SHAPE_GRID,
    .default_speed = 10,
    .default_zoom = 2,
    .headlines = {"prey", "predators"},
};
