/* Describes the agents and cells of a one-file world from their fields, and checks a loaded state.
 */
#include "core/dump.h"
#include "worlds/custom/description.h"
#include "worlds/custom/drawing.h"

#include <inttypes.h>
#include <stdlib.h>

/* Agents of all kinds share one series of ids, and the cells' watch ids lie beyond it. */
#define FIRST_CELL_ID ((uint64_t)1 << 62)

/* The attributes that a kind has besides its fields: species, id, parent, x, y and z. */
enum { COMMON_ATTRIBUTES = 6 };

static const EcoTable *table_of(Agent agent)
{
    return &((const Custom *)agent.state)->eco.table[agent.kind->table];
}

static const EcoCell *cell_at(const EcoTable *table, size_t row)
{
    return (const EcoCell *)(table->rows + row * table->row_bytes);
}

static bool exists(Agent agent)
{
    return agent.kind->is_ground || agent_at(table_of(agent), agent.row)->id != 0;
}

static Position position(Agent agent)
{
    const EcoCell *cell = cell_at(table_of(agent), agent.row);
    return agent.kind->is_ground ? (Position){cell->x + 0.5, cell->y + 0.5, 0}
                                 : position_of(agent.state, agent_at(table_of(agent), agent.row));
}

static ShortText title(Agent agent)
{
    const EcoCell *cell = cell_at(table_of(agent), agent.row);
    return agent.kind->is_ground ? text_format("cell %d, %d", cell->x, cell->y)
                                 : text_format("%.24s %" PRIu64, agent.kind->name, agent_id(agent));
}

typedef struct {
    CustomWorld *world;
    size_t count, traits;
    Storage rows; /* of the table being described */
} Builder;

static Attribute *add(Builder *builder, Attribute attribute, ValueType type, size_t offset)
{
    attribute.storage = builder->rows;
    attribute.storage.type = type;
    attribute.storage.offset = offset;
    builder->world->attributes[builder->count] = attribute;
    return &builder->world->attributes[builder->count++];
}

static void add_common(Builder *builder, bool is_cell)
{
    static const char *const axes[] = {"x", "y", "z"};
    int shape = builder->world->model.shape;
    add(builder, (Attribute){"species", DUMP, "the kind", .text = agent_kind_name}, TYPE_NONE, 0);
    if (!is_cell) {
        add(builder, (Attribute){"id", DUMP, "never reused"}, TYPE_UINT64, offsetof(EcoAgent, id));
        add(builder, (Attribute){"parent", DUMP | SHOW, "its id, or 0"}, TYPE_UINT64,
            offsetof(EcoAgent, parent));
    }
    for (size_t axis = 0; axis < (shape == ECO_CUBE ? 3 : 2); axis++)
        add(builder, (Attribute){axes[axis], DUMP | IMPORT | POSITION, "position"},
            is_cell             ? TYPE_UINT16
            : shape == ECO_GRID ? TYPE_INT32
                                : TYPE_FLOAT,
            is_cell ? axis * sizeof(uint16_t)
                    : offsetof(EcoAgent, at) + axis * sizeof(EcoCoordinate));
}

/* Each part of an array or a Vec is a column of a dump. The inspector shows them in one row. */
static void add_field(Builder *builder, const ModelField *field, bool is_drawn, bool is_gene)
{
    size_t parts = field_parts(field);
    ValueType type = field->type == FIELD_BOOL  ? TYPE_UINT8
                     : field->type == FIELD_INT ? TYPE_INT32
                                                : TYPE_FLOAT;
    bool has_gauge = field->has_range && !field->states && field->type != FIELD_BOOL;
    bool is_trait = is_drawn && parts == 1 && builder->traits < MAX_TRAITS;
    unsigned uses = DUMP | IMPORT | (is_gene ? INHERITED : 0) | (is_trait ? COLOUR : 0) |
                    (parts > 1   ? 0
                     : has_gauge ? GAUGE
                                 : SHOW);
    builder->traits += is_trait;
    for (size_t part = 0; part < parts; part++) {
        ShortText *name = &builder->world->attribute_names[builder->count];
        *name = field->type == FIELD_VEC ? text_format("%s_%c", field->name, "xyz"[part])
                : field->length          ? text_format("%s_%zu", field->name, part)
                                         : text_format("%s", field->name);
        add(builder,
            (Attribute){name->text,
                        uses,
                        field->help,
                        .low = {field->low},
                        {field->high},
                        .choices = field->states ? field->states->state : NULL},
            type, field->offset + part * field_part_bytes(field));
    }
    if (parts > 1)
        add(builder, (Attribute){field->name, SHOW, .length = parts}, type, field->offset);
}

static void add_kind(Builder *builder, uint32_t table)
{
    CustomWorld *world = builder->world;
    const ModelTable *source = &world->model.table[table];
    bool is_cell = table == ECO_CELLS;
    size_t first = builder->count;
    builder->rows =
        (Storage){TYPE_UINT64,
                  offsetof(Custom, eco.table) + table * sizeof(EcoTable) + offsetof(EcoTable, rows),
                  source->row_bytes};
    add_common(builder, is_cell);
    bool marks_genes = false;
    for (size_t i = 0; i < source->field_count; i++)
        marks_genes |= source->field[i].is_gene;
    for (size_t i = 0; i < source->field_count; i++)
        add_field(builder, &source->field[i], !is_cell || world->species[0].layer == LAYER_GROUND,
                  !marks_genes || source->field[i].is_gene);
    world->kinds[world->agents.kinds.count++] =
        (AgentKind){source->name,
                    (int)table,
                    {&world->attributes[first], builder->count - first},
                    exists,
                    position,
                    is_cell ? (Storage){0} : builder->rows,
                    .first_watch_id = is_cell ? FIRST_CELL_ID : 0,
                    title,
                    .is_ground = is_cell,
                    .maker = is_cell ? &custom_cell_maker : &custom_agent_maker,
                    .lives = is_cell ? NULL : exists};
}

static bool are_fields_valid(const ModelTable *source, const char *row)
{
    bool valid = true;
    for (const ModelField *field = source->field; field < source->field + source->field_count;
         field++) {
        for (size_t part = 0; part < field_parts(field); part++) {
            const char *at = row + field->offset + part * field_part_bytes(field);
            valid &= field->type == FIELD_BOOL ? *(const uint8_t *)at <= 1
                     : field->states ? *(const uint32_t *)at < (uint32_t)field->states->count
                                     : field->type == FIELD_INT || isfinite(*(const float *)at);
        }
    }
    return valid;
}

static bool is_agent_valid(const Custom *custom, const EcoAgent *agent)
{
    Position at = position_of(custom, agent);
    const float *side = custom->eco.side;
    return agent->id < custom->eco.totals->next_id && agent->death == 0 && at.x >= 0 && at.y >= 0 &&
           at.z >= 0 && at.x < (double)side[0] && at.y < (double)side[1] && at.z < (double)side[2];
}

static bool is_table_valid(const Custom *custom, uint32_t number)
{
    const EcoTable *table = &custom->eco.table[number];
    const ModelTable *source = &custom->world->model.table[number];
    size_t used = custom->eco.totals->used[number];
    size_t width = (size_t)custom->eco.cells[0];
    bool is_kind = number < ECO_MAX_KINDS;
    bool valid = is_kind && source->name ? used <= table->capacity && table->capacity >= 2 &&
                                               table->capacity <= ECO_MAX_ROWS
                                         : used == table->capacity;
    for (size_t row = 0; valid && row < table->capacity; row++) {
        if (is_kind && agent_at(table, row)->id == 0)
            continue;
        valid = row < used && are_fields_valid(source, table->rows + row * table->row_bytes) &&
                (!is_kind || is_agent_valid(custom, agent_at(table, row))) &&
                (number != ECO_CELLS ||
                 (cell_at(table, row)->x == row % width && cell_at(table, row)->y == row / width));
    }
    return valid;
}

static const char *find_invalid(const void *state, uint64_t ticks)
{
    const Custom *custom = state;
    const EcoTotals *totals = custom->eco.totals;
    bool valid = totals->ticks == ticks && totals->next_id > 0 && totals->next_id < FIRST_CELL_ID;
    for (uint32_t kind = 0; kind < ECO_MAX_KINDS; kind++)
        valid &= totals->rows_needed[kind] == 0;
    for (uint32_t table = 0; valid && table < ECO_TABLES; table++) {
        valid = is_table_valid(custom, table);
        if (!valid && custom->world->model.table[table].name)
            return custom->world->model.table[table].name;
    }
    return valid ? NULL : "(totals)";
}

bool custom_describe_attributes(CustomWorld *world, Error *error)
{
    const Model *model = &world->model;
    size_t count = (size_t)COMMON_ATTRIBUTES * MAX_KINDS;
    for (const ModelTable *table = model->table; table < model->table + ECO_GLOBALS; table++) {
        for (size_t i = 0; i < table->field_count; i++)
            count += field_parts(&table->field[i]);
    }
    if (count > MAX_DUMPED)
        return model_error(model, model->tokens.token, error,
                           "the fields of all kinds may hold at most %d numbers",
                           MAX_DUMPED - COMMON_ATTRIBUTES * MAX_KINDS);
    world->attributes = calloc(2 * count, sizeof *world->attributes);
    world->attribute_names = calloc(2 * count, sizeof *world->attribute_names);
    if (!world->attributes || !world->attribute_names)
        return error_no_memory(error);
    world->agents = (AgentTables){{world->kinds}, .find_invalid = find_invalid};
    world->world.agents = &world->agents;
    Builder builder = {world};
    for (uint32_t table = 0; table < ECO_GLOBALS; table++) {
        if (model->table[table].name)
            add_kind(&builder, table);
    }
    return true;
}
