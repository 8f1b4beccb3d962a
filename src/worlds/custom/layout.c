/* The arrays of a one-file world, and its sizes for a set of parameters. */
#include "language/arithmetic.h"
#include "worlds/custom/description.h"

_Static_assert(sizeof(Custom) <= MAX_STRUCT_BYTES && sizeof(EcoDeathWatch) == sizeof(DeathWatch) &&
                   sizeof(EcoEvent) == sizeof(LifeEvent) && (int)ECO_DIED == LIFE_DIED &&
                   (int)ECO_MAX_PARAMS <= MAX_PARAMS && (int)ECO_MAX_COLUMNS <= MAX_COLUMNS &&
                   (int)GRID_BINS < MAX_TABLES,
               "the language's limits must fit the program's");

enum { MAX_CELLS_ACROSS = UINT16_MAX };

static void add_field(CustomWorld *world, Field field)
{
    world->fields[world->world.layout.fields.count++] = field;
}

static void add_table(CustomWorld *world, uint32_t table, bool is_paired)
{
    const ModelTable *source = &world->model.table[table];
    bool is_kind = table < ECO_MAX_KINDS;
    size_t base = offsetof(Custom, eco.table) + table * sizeof(EcoTable);
    const struct {
        size_t offset, size;
        bool is_needed;
    } scratch[] = {
        {offsetof(EcoTable, snapshot), source->row_bytes, true},
        {offsetof(EcoTable, result), sizeof(uint32_t), true},
        {offsetof(EcoTable, offset), sizeof(uint32_t), true},
        {offsetof(EcoTable, list), sizeof(uint32_t), is_kind || is_paired},
        {offsetof(EcoTable, partner), sizeof(uint32_t), is_paired},
        {offsetof(EcoTable, bid), sizeof(uint64_t), is_paired},
        {offsetof(EcoTable, taken), sizeof(uint8_t), is_paired},
    };
    add_field(world, (Field){source->name, base + offsetof(EcoTable, rows), source->row_bytes,
                             (int)table, is_kind ? FIELD_TAG : FIELD_STATE});
    for (size_t i = 0; i < COUNT_OF(scratch); i++) {
        if (scratch[i].is_needed)
            add_field(world, (Field){"(scratch)", base + scratch[i].offset, scratch[i].size,
                                     (int)table, FIELD_SCRATCH});
    }
    if (is_kind)
        add_field(world,
                  (Field){"(scratch)", base + offsetof(EcoTable, start), sizeof(uint32_t),
                          world->model.shape == ECO_GRID ? GRID_BINS : (int)table, FIELD_SCRATCH});
}

/* The sizes in WORLD, AGENTS and GENERATIONS. */
typedef struct {
    double side[2], count[ECO_MAX_KINDS], generation_ticks, generations;
} Sizes;

static bool evaluate(const Model *model, Tokens size, const Params *params, const char *what,
                     double low, double high, double *value, Error *error)
{
    uint64_t used = 0;
    if (!size.first || !arithmetic_evaluate(model, size, params, value, &used, error))
        return !size.first;
    bool is_whole = low == floor(low);
    double typed = *value;
    *value = fmin(fmax(is_whole ? round(typed) : typed, low), high);
    return *value == (is_whole ? round(typed) : typed) ||
           model_error(model, size.first, error, "%s is %g, and must be from %.10g to %.10g", what,
                       typed, low, high);
}

/* Even on failure, each size is left within its range. */
static bool find_sizes(const Model *model, const Params *params, Sizes *sizes, Error *error)
{
    bool has_cells = model->shape == ECO_GRID || model->table[ECO_CELLS].name;
    bool ok = true;
    *sizes = (Sizes){{1, 1}};
    for (int axis = 0; axis < 2; axis++)
        ok = ok && evaluate(model, model->side[axis], params, axis ? "the height" : "the width",
                            model->shape == ECO_GRID ? 1 : 0.001,
                            has_cells ? MAX_CELLS_ACROSS : 1e9, &sizes->side[axis], error);
    for (uint32_t kind = 0; kind < model->kind_count; kind++)
        ok = ok && evaluate(model, model->table[kind].count, params, "the number of agents", 0,
                            ECO_MAX_ROWS, &sizes->count[kind], error);
    if (ok && has_cells && ceil(sizes->side[0]) * ceil(sizes->side[1]) > ECO_MAX_ROWS) {
        sizes->side[0] = 1;
        return model_error(model, model->side[0].first, error, "a world may have at most %d cells",
                           ECO_MAX_ROWS);
    }
    return ok &&
           evaluate(model, model->generation_ticks, params, "the length of a generation", 1, 1e9,
                    &sizes->generation_ticks, error) &&
           evaluate(model, model->generations, params, "the number of generations", 1, 1e6,
                    &sizes->generations, error);
}

static bool check(const World *world, const Params *params, Error *error)
{
    return find_sizes(&((const CustomWorld *)world)->model, params, &(Sizes){0}, error);
}

static void derive(const State *state, const Params *params)
{
    Custom *custom = state->data;
    custom->world =
        (const CustomWorld *)((const char *)state->layout - offsetof(CustomWorld, world.layout));
    const Model *model = &custom->world->model;
    Sizes sizes;
    find_sizes(model, params, &sizes, &(Error){0});
    custom->is_grid = model->shape == ECO_GRID;
    custom->is_cube = model->shape == ECO_CUBE;
    for (int axis = 0; axis < 3; axis++) {
        custom->eco.side[axis] = axis < 2 || custom->is_cube ? (float)sizes.side[axis % 2] : 1;
        custom->eco.cells[axis] = (int32_t)ceilf(custom->eco.side[axis]);
    }
    for (uint32_t table = 0; table < ECO_TABLES; table++) {
        custom->eco.table[table].capacity = (uint32_t)state->rows[table];
        custom->eco.table[table].row_bytes = (uint32_t)model->table[table].row_bytes;
    }
    for (uint32_t kind = 0; kind < ECO_MAX_KINDS; kind++)
        custom->start_count[kind] = (uint32_t)sizes.count[kind];
    custom->generation_ticks = (uint64_t)sizes.generation_ticks;
    custom->generations = (uint64_t)sizes.generations;
}

/* Leaves room for births. Outside a grid, the index of the bins also needs at least two rows. */
static size_t capacity_for(size_t agents)
{
    return MIN(agents + agents / 2 + 16, (size_t)ECO_MAX_ROWS);
}

static WorldPlan plan(const void *state)
{
    const Custom *custom = state;
    const Model *model = &custom->world->model;
    size_t cells = (size_t)custom->eco.cells[0] * (size_t)custom->eco.cells[1];
    WorldPlan plan = {(double)custom->eco.side[0],
                      (double)custom->eco.side[1],
                      {[ECO_CELLS] = model->table[ECO_CELLS].name ? cells : 0,
                       [ECO_GLOBALS] = 1,
                       [GRID_BINS] = custom->is_grid ? cells + 1 : 0},
                      .generation_ticks = custom->generation_ticks,
                      .generations = custom->generations};
    uint32_t has_births = 0;
    EACH_ITEM (item, model) {
        double rows = item->table < ECO_MAX_KINDS ? custom->start_count[item->table]
                                                  : (double)plan.rows[item->table];
        if (item->type == ITEM_RULE || item->type == ITEM_PAIR)
            plan.tick_cost += rows * item_cost(item);
        has_births |= item->effects.births;
    }
    for (uint32_t kind = 0; kind < model->kind_count; kind++) {
        size_t count = custom->start_count[kind];
        plan.rows[kind] = has_births >> kind & 1 ? capacity_for(count) : MAX(count, 2);
        plan.agents += (double)count;
    }
    return plan;
}

static void grow(const void *state, size_t arrivals, size_t *rows)
{
    const Custom *custom = state;
    const EcoTotals *totals = custom->eco.totals;
    for (uint32_t kind = 0; kind < custom->world->model.kind_count; kind++) {
        size_t needed = MAX(totals->used[kind] + arrivals, totals->rows_needed[kind]);
        rows[kind] = needed > rows[kind] ? capacity_for(needed) : rows[kind];
    }
}

void custom_describe_layout(CustomWorld *world)
{
    const Model *model = &world->model;
    World *base = &world->world;
    base->layout = (Layout){sizeof(Custom), {world->fields}, offsetof(Custom, eco.death_watch)};
    uint32_t paired = 0;
    EACH_ITEM (item, model)
        paired |= item->type == ITEM_PAIR ? item_writes(item) : 0;
    for (uint32_t table = 0; table < ECO_TABLES; table++) {
        if (model->table[table].name)
            add_table(world, table, paired >> table & 1);
    }
    add_field(world, (Field){"(totals)", offsetof(Custom, eco.totals), sizeof(EcoTotals),
                             ECO_GLOBALS, FIELD_STATE});
    add_field(world, (Field){"(scratch)", offsetof(Custom, eco.work), sizeof(EcoWork), ECO_GLOBALS,
                             FIELD_SCRATCH});
    base->check = check;
    base->derive = derive;
    base->plan = plan;
    base->grow = grow;
}
