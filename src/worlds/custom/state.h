/* The struct of a one-file world, and the steps that its ticks are made of. */
#pragma once

#include "core/phase.h"
#include "language/runtime/state.h"

typedef struct CustomWorld CustomWorld;

/* The events of phases.h. steps.c raises them one after another, as the world's file requires. */
enum {
    STEP_BEGIN = FIRST_WORLD_EVENT,
    STEP_FILL = STEP_BEGIN << 1,
    STEP_SORT = STEP_BEGIN << 2,
    STEP_SNAPSHOT = STEP_BEGIN << 3,
    STEP_LIST_OFFERS = STEP_BEGIN << 4,
    STEP_PAIR = STEP_BEGIN << 5,
    STEP_BIRTHS = STEP_BEGIN << 6,
    STEP_ACT = STEP_BEGIN << 7,
    STEP_COUNT = STEP_BEGIN << 8,
    STEP_EXTREME = STEP_BEGIN << 9,
    STEP_SUM = STEP_BEGIN << 10,
    STEP_END_TICK = STEP_BEGIN << 11,
    STEP_REPORT = STEP_BEGIN << 12,
    STEP_LOOK = STEP_BEGIN << 13,
    STEP_DRAW_AGENTS = STEP_BEGIN << 14,
    STEP_DRAW_CELLS = STEP_BEGIN << 15
};

typedef enum {
    MEASURE_COUNT,
    MEASURE_SUM,
    MEASURE_MEAN,
    MEASURE_SD,
    MEASURE_LEAST,
    MEASURE_MOST
} Measure;

/* The operands of the step that is running. */
typedef struct {
    uint32_t item;       /* of the world's file */
    void *const *passes; /* that item's compiled code, by EcoRole; only the host reads this */
    uint32_t table, child_table;
    bool keeps_bins; /* a sort that repeats an earlier one, and so moves no row */
    bool by_rows;    /* on a grid, a sort that is only by y, because no rule searches the kind */
    Measure measure;
    uint32_t column;
    Sprite sprite;    /* of a species, with no shade */
    bool is_first;    /* this is the first species of its table */
    bool shows_trait; /* the view colours this table by a trait */
    void *out;        /* where the report goes */
} Step;

typedef struct {
    EcoWorld eco; /* what the compiled code sees */
    const CustomWorld *world;
    bool is_grid, is_cube;
    uint32_t start_count[ECO_MAX_KINDS];
    uint64_t generation_ticks, generations;
    bool is_halted;       /* the last tick stopped part way, for want of rows */
    uint32_t halted_item; /* the rule at which it continues */
    Step step;
} Custom;

/* What the statistics bring to the host. */
typedef struct {
    double column[ECO_MAX_COLUMNS];
    uint64_t last_death[ECO_MAX_KINDS];
    uint64_t fault;
} CustomReport;

/* Whether a row is in use. Only a GPU runs phases over more rows than that. */
#define IS_IN_USE(custom, row) \
    EXACT_OR_BOUND(true, (row) < eco_rows_to_run(&(custom)->eco, (custom)->step.table))

RULE const EcoTable *step_table(const Custom *custom)
{
    return &custom->eco.table[custom->step.table];
}

RULE EcoAgent *agent_at(const EcoTable *table, size_t row)
{
    return (EcoAgent *)(table->rows + row * table->row_bytes);
}
