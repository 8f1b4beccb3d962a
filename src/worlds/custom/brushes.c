/* The brushes of a one-file world: one for each kind of agent, some for the cells' fields, and one
 * that erases. Agents from a file are made in the same way as painted ones. */
#include "core/agent_file.h"
#include "worlds/custom/crash_guard.h"
#include "worlds/custom/description.h"
#include "worlds/custom/drawing.h"
#include "worlds/custom/rows.h"

/* Runs the STARTs that need no other agent of the kind, and no column. Returns false on a fault. */
static bool run_starts(const Painter *painter, uint32_t kind, uint32_t first, uint32_t end)
{
    const Custom *custom = painter->state;
    const Model *model = &custom->world->model;
    EcoWork work = {0};
    EcoWorld eco = custom->eco;
    eco.work = &work;
    eco.death_watch = (EcoDeathWatch){0}; /* its arrays may be on a GPU */
    EACH_ITEM (item, model) {
        uint32_t number = (uint32_t)(item - model->item);
        if (item->type == ITEM_START && item->table == kind && !item->effects.searches &&
            !item->effects.columns && !item_snapshots(item) && !work.fault)
            run_guarded(custom_module(custom->world, 0)->pass[number][ECO_ACT], number, &eco,
                        (EcoPassArgs){painter->tick.seed}, first, end);
    }
    return !work.fault;
}

static void place_in_stroke(const Painter *painter, EcoAgent *agent, uint32_t number)
{
    const Custom *custom = painter->state;
    Position at = stroke_random_point(painter->stroke, painter_draw(painter, ECO_TABLES, number));
    double centre = custom->is_grid ? 0.5 : 0;
    const double wanted[] = {at.x + centre, at.y + centre,
                             custom->is_cube ? at.z + (double)custom->eco.side[2] / 2 : 0};
    for (int axis = 0; axis < 3; axis++) {
        float inside = (float)CLAMP(wanted[axis], 0, (double)nextafterf(custom->eco.side[axis], 0));
        if (custom->is_grid)
            agent->at[axis].whole = (int32_t)inside;
        else
            agent->at[axis].real = inside;
    }
}

/* A START sees the new agents in the stroke. If it moves them, they are put back there. */
static bool add_agents(const Painter *painter, uint32_t kind)
{
    const Custom *custom = painter->state;
    const EcoTable *table = &custom->eco.table[kind];
    EcoTotals *totals = custom->eco.totals;
    uint32_t first = totals->used[kind];
    uint32_t count =
        stroke_count(painter->stroke, custom->is_grid ? 1.5 : (double)custom->eco.side[0] / 100);
    count = MIN(count, table->capacity - first);
    memset(agent_at(table, first), 0, (size_t)count * table->row_bytes);
    for (uint32_t i = 0; i < count; i++) {
        agent_at(table, first + i)->id = totals->next_id + i;
        place_in_stroke(painter, agent_at(table, first + i), i);
    }
    if (!run_starts(painter, kind, first, first + count)) {
        memset(agent_at(table, first), 0, (size_t)count * table->row_bytes);
        return false;
    }
    for (uint32_t i = 0; i < count; i++)
        place_in_stroke(painter, agent_at(table, first + i), i);
    totals->used[kind] += count;
    totals->next_id += count;
    return count > 0;
}

static bool create_agent(Agent *agent, const Arrival *arrival)
{
    Custom custom = *(const Custom *)agent->state;
    EcoTotals *totals = custom.eco.totals;
    uint32_t kind = custom.step.table = (uint32_t)agent->kind->table;
    uint32_t row = totals->used[kind]++;
    EcoAgent *own = memset(agent_at(step_table(&custom), row), 0, step_table(&custom)->row_bytes);
    own->id = totals->next_id++;
    place_at_random(&custom, own, random_draw(arrival->tick, kind, (uint32_t)arrival->row, 0));
    agent->row = row;
    return run_starts(&(Painter){&custom, arrival->tick}, kind, row, row + 1);
}

/* A file may give the far edge, to which a position just inside it is rounded in print. */
static void keep_inside(Agent agent, const Arrival *arrival UNUSED)
{
    const Custom *custom = agent.state;
    EcoAgent *own = agent_at(&custom->eco.table[agent.kind->table], agent.row);
    for (int axis = 0; axis < 3 && !custom->is_grid; axis++)
        own->at[axis].real = fminf(own->at[axis].real, nextafterf(custom->eco.side[axis], 0));
}

static void remove_agent(Agent agent, const Arrival *arrival UNUSED)
{
    agent_at(&((const Custom *)agent.state)->eco.table[agent.kind->table], agent.row)->id = 0;
}

/* A cell keeps the fields that the file does not give. */
static bool keep_cell(Agent *agent UNUSED, const Arrival *arrival UNUSED)
{
    return true;
}

const AgentMaker custom_agent_maker = {create_agent, keep_inside, remove_agent};
const AgentMaker custom_cell_maker = {keep_cell};

/* On a grid, a stroke's coordinates are those of cells, and not of their corners. */
static bool covers(const Painter *painter, double x, double y)
{
    double shift = ((const Custom *)painter->state)->is_grid ? 0.5 : 0;
    return stroke_covers(painter->stroke, x - shift, y - shift);
}

static bool erase_agents(const Painter *painter, uint32_t kind)
{
    const Custom *custom = painter->state;
    bool changed = false;
    for (size_t row = 0; row < custom->eco.totals->used[kind]; row++) {
        EcoAgent *agent = agent_at(&custom->eco.table[kind], row);
        Position at = position_of(custom, agent);
        if (agent->id && covers(painter, at.x, at.y)) {
            agent->id = 0;
            custom->eco.totals->last_death[kind] = painter->tick.number;
            changed = true;
        }
    }
    return changed;
}

static bool set_field(const ModelField *field, char *row, double value)
{
    double wanted = field->has_range ? CLAMP(value, field->low, field->high) : value;
    const union {
        float real;
        int32_t whole;
        bool on;
    } as[] = {[FIELD_INT].whole = (int32_t)(field->type == FIELD_INT ? wanted : 0),
              [FIELD_FLOAT].real = (float)wanted,
              [FIELD_BOOL].on = wanted != 0,
              [FIELD_VEC].real = (float)wanted};
    size_t size = field_part_bytes(field);
    bool changed = false;
    for (size_t part = 0; part < field_parts(field); part++) {
        changed |= memcmp(row + field->offset + part * size, &as[field->type], size) != 0;
        memcpy(row + field->offset + part * size, &as[field->type], size);
    }
    return changed;
}

/* With no field, this sets them all. */
static bool paint_cells(const Painter *painter, const ModelField *only, double value)
{
    const Custom *custom = painter->state;
    const ModelTable *source = &custom->world->model.table[ECO_CELLS];
    const Stroke *stroke = painter->stroke;
    uint32_t width = (uint32_t)custom->eco.cells[0];
    CellRect rect =
        cells_around(stroke->x, stroke->y, stroke->radius, width, (uint32_t)custom->eco.cells[1]);
    bool changed = false;
    for (size_t y = rect.top; y < rect.bottom; y++) {
        for (size_t x = rect.left; x < rect.right; x++) {
            for (size_t i = 0;
                 i < source->field_count && covers(painter, (double)x + 0.5, (double)y + 0.5);
                 i++) {
                if (!only || only == &source->field[i])
                    changed |= set_field(&source->field[i],
                                         custom->eco.table[ECO_CELLS].rows +
                                             (y * width + x) * source->row_bytes,
                                         value);
            }
        }
    }
    return changed;
}

static bool paint(const Painter *painter)
{
    const CustomWorld *world = ((const Custom *)painter->state)->world;
    const BrushAction *action = &world->brush_actions[painter->stroke->brush];
    if (action->table < ECO_MAX_KINDS)
        return add_agents(painter, action->table);
    bool changed = paint_cells(painter, action->field, action->value);
    for (uint32_t kind = 0; !action->field && kind < world->model.kind_count; kind++)
        changed |= erase_agents(painter, kind);
    return changed;
}

/* The last place is kept for the eraser. A name that is taken is skipped. */
static void add_brush(CustomWorld *world, const char *name, BrushAction action)
{
    bool is_eraser = action.table == ECO_TABLES;
    size_t count = 0;
    for (; world->brushes.names[count]; count++) {
        if (text_same_name(name, world->brushes.names[count]))
            return;
    }
    if (!is_eraser && (count == MAX_BRUSHES - 1 || text_same_name(name, "erase")))
        return;
    world->brush_actions[count] = action;
    world->brushes.names[count] = name;
    world->brushes.paint[count] = paint;
}

void custom_describe_brushes(CustomWorld *world)
{
    const Model *model = &world->model;
    const ModelTable *cells = &model->table[ECO_CELLS];
    for (uint32_t kind = 0; kind < model->kind_count; kind++)
        add_brush(world, model->table[kind].name, (BrushAction){kind});
    for (const ModelField *field = cells->field; field < cells->field + cells->field_count;
         field++) {
        if (field_parts(field) > 1)
            continue;
        for (int state = 0; field->states && state < field->states->count; state++)
            add_brush(world, field->states->state[state], (BrushAction){ECO_CELLS, field, state});
        if (!field->states)
            add_brush(world, field->name,
                      (BrushAction){ECO_CELLS, field, field->has_range ? field->high : 1});
    }
    add_brush(world, "erase", (BrushAction){ECO_TABLES});
    world->world.brushes = &world->brushes;
}
