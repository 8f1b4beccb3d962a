#include "worlds/custom/steps.h"

#include "worlds/custom/description.h"

_Static_assert(ITEM_MOST - ITEM_COUNT == MEASURE_MOST,
               "the measures are in the order of the items");

#define ALL_KINDS ((1U << ECO_MAX_KINDS) - 1)

typedef struct {
    const PhaseList *phases;
    PhaseArgs args;
    Custom custom; /* a copy, whose `step` changes */
    const Model *model;
    const Module *module;
} Runner;

static void run_step(Runner *runner, uint32_t events, Step step)
{
    runner->custom.step = step;
    runner->args.events = events;
    phase_list_run(runner->phases, &runner->args);
}

static Step step_of(const Runner *runner, const Item *item, uint32_t table)
{
    size_t number = (size_t)(item - runner->model->item);
    return (Step){(uint32_t)number, runner->module->pass[number], table, item_child_table(item)};
}

/* A column may use earlier ones, and those are measured too. */
static void measure_columns(Runner *runner, uint32_t columns)
{
    const Model *model = runner->model;
    for (uint32_t column = model->column_count; column-- > 0;)
        columns |= columns >> column & 1 ? model->column[column]->effects.columns : 0;
    for (uint32_t column = 0; column < model->column_count; column++) {
        const Item *item = model->column[column];
        Step step = step_of(runner, item, item->table);
        step.measure = (Measure)(item->type - ITEM_COUNT);
        step.column = column;
        uint32_t reduction = item->type == ITEM_VALUE   ? 0
                             : item->type == ITEM_COUNT ? STEP_COUNT
                             : item->type >= ITEM_LEAST ? STEP_EXTREME
                                                        : STEP_EXTREME | STEP_SUM;
        if (columns >> column & 1)
            run_step(runner, STEP_ACT | reduction, step);
    }
}

static void for_each_table(Runner *runner, uint32_t events, uint32_t tables, Step step)
{
    for (step.table = 0; step.table < ECO_TABLES; step.table++) {
        if (tables >> step.table & 1 && runner->model->table[step.table].name)
            run_step(runner, events, step);
    }
}

static void run_rule(Runner *runner, const Item *item)
{
    measure_columns(runner, item->effects.columns);
    for_each_table(runner, STEP_SNAPSHOT, item_snapshots(item), (Step){0});
    if (item_pairs_anywhere(item))
        run_step(runner, STEP_LIST_OFFERS, step_of(runner, item, item->other_table));
    run_step(runner,
             STEP_ACT | (item->type == ITEM_PAIR ? STEP_PAIR : 0) |
                 (item->effects.births ? STEP_BIRTHS : 0),
             step_of(runner, item, item->table));
}

static uint32_t kinds_searched(const Item *item)
{
    bool pairs_near = item->type == ITEM_PAIR && !item_pairs_anywhere(item);
    return (item->effects.searches | (uint32_t)pairs_near << item->other_table) & ALL_KINDS;
}

/* A parent may move or kill its child, but births put the child's kind out of order in any case. */
static uint32_t kinds_disturbed(const Item *item)
{
    const Effects *effects = &item->effects;
    return (effects->births | (effects->moves || effects->kills ? item_writes(item) : 0)) &
           ALL_KINDS;
}

/* A kind is sorted just before a rule searches it, unless it is still in order. Growing the arrays
 * loses the index of the bins, so a halted tick first rebuilds it. A kind that nothing searches is
 * sorted last, which removes its vacant rows and keeps neighbours close in memory. */
static void run_rules(Runner *runner, ItemType first_type, ItemType last_type)
{
    const Custom *custom = &runner->custom;
    const Item *first = runner->model->item + (custom->is_halted ? custom->halted_item : 0);
    uint32_t in_order = 0;
    uint32_t searched = 0;
    uint32_t disturbed = 0;
    EACH_ITEM (item, runner->model) {
        if (item->type < first_type || item->type > last_type)
            continue;
        if (item == first && custom->is_halted)
            for_each_table(runner, STEP_SORT, in_order | kinds_searched(item),
                           (Step){.keeps_bins = true});
        else if (item >= first)
            for_each_table(runner, STEP_SORT, kinds_searched(item) & ~in_order, (Step){0});
        if (item >= first)
            run_rule(runner, item);
        in_order = (in_order | kinds_searched(item)) & ~kinds_disturbed(item);
        searched |= kinds_searched(item);
        disturbed |= kinds_disturbed(item);
    }
    for_each_table(runner, STEP_SORT, disturbed & ~searched, (Step){.by_rows = true});
}

static void draw_table(Runner *runner, uint32_t table)
{
    const CustomWorld *world = runner->custom.world;
    const View *view = runner->args.view;
    bool shows_trait = view->trait && (uint32_t)world->kinds[view->source.kind].table == table;
    bool is_first = true;
    for (uint32_t species = 0; species < world->world.species.count; species++) {
        const Item *item = runner->model->column[world->species[species].column];
        if (item->table != table)
            continue;
        Step step = step_of(runner, item, table);
        step.sprite = sprite_of(species, 0, 0);
        step.is_first = is_first;
        step.shows_trait = shows_trait;
        measure_columns(runner, item->effects.columns);
        run_step(runner, STEP_ACT | STEP_LOOK, step);
        is_first = false;
    }
    if (!is_first)
        run_step(runner, table == ECO_CELLS ? STEP_DRAW_CELLS : STEP_DRAW_AGENTS,
                 (Step){.table = table, .shows_trait = shows_trait});
}

void custom_run_steps(const PhaseList *phases, const PhaseArgs *args, int architecture)
{
    const Custom *custom = args->state;
    Runner runner = {phases, *args, *custom, &custom->world->model,
                     custom_module(custom->world, architecture)};
    runner.args.state = &runner.custom;
    if (args->events == ON_START) {
        run_step(&runner, STEP_BEGIN, (Step){0});
        for_each_table(&runner, STEP_FILL, ~(1U << ECO_GLOBALS), (Step){0});
        run_rules(&runner, ITEM_START, ITEM_START);
    } else if (args->events == ON_TICK) {
        run_rules(&runner, ITEM_RULE, ITEM_PAIR);
        run_step(&runner, STEP_END_TICK, (Step){0});
    } else if (args->events == ON_STATISTICS) {
        measure_columns(&runner, UINT32_MAX);
        run_step(&runner, STEP_REPORT, (Step){.out = args->out});
    } else {
        for (uint32_t table = 0; table < ECO_GLOBALS; table++)
            draw_table(&runner, table);
    }
}
