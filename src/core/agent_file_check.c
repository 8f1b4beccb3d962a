#include "core/agent_file.h"

#include <float.h>
#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    double low, high;
} Range;

static Range range_of_type(ValueType type)
{
    static const Range ranges[] = {
        [TYPE_FLOAT] = {-(double)FLT_MAX, (double)FLT_MAX},
        [TYPE_DOUBLE] = {-DBL_MAX, DBL_MAX},
        [TYPE_UINT8] = {0, 1}, /* every byte that a file can set is a flag */
        [TYPE_UINT16] = {0, UINT16_MAX},
        [TYPE_UINT32] = {0, UINT32_MAX},
        [TYPE_UINT64] = {0, 1e15},
        [TYPE_INT32] = {INT32_MIN, INT32_MAX},
        [TYPE_INT64] = {-1e15, 1e15}};
    return ranges[type];
}

static Range range_of(const Attribute *attribute, const WorldPlan *plan, const void *constants)
{
    if (attribute->matrix)
        return (Range){-1, 1};
    ValueType type = attribute->storage.type;
    Range range = range_of_type(type);
    if (attribute->uses & POSITION) {
        double side = *attribute->name == 'y' ? plan->height : plan->width;
        range = (Range){0, type <= TYPE_DOUBLE ? side : ceil(side) - 1};
    } else if (attribute->uses & CHECK) {
        range = (Range){limit_value(&attribute->low, constants, 0),
                        limit_value(&attribute->high, constants, 0)};
    }
    range.low = attribute->uses & POSITIVE ? 1 : range.low;
    return range;
}

/* A float is compared as it will be stored, and a position as it was printed. */
static bool is_in_range(double value, const Attribute *attribute, Range range)
{
    if (attribute->storage.type == TYPE_FLOAT && fabs(value) <= (double)FLT_MAX)
        return (float)value >= (float)range.low && (float)value <= (float)range.high;
    return value >= range.low && value <= range.high * (attribute->uses & POSITION ? 1 + 1e-8 : 1);
}

static bool error_at_row(const AgentFile *file, size_t row, Error *error)
{
    return error_at(error, "%s:%" PRIu64, file->path, file->row[row].line);
}

static bool check_values(const AgentFile *file, size_t row, const WorldPlan *plan,
                         const void *constants, Error *error)
{
    for (size_t i = 0; i < file->column_count; i++) {
        const Attribute *attribute = file->column[i].of_kind[file->row[row].kind];
        double value = file->value[row * file->column_count + i].number;
        if (!attribute || attribute->uses & TAG || isnan(value))
            continue;
        Range range = range_of(attribute, plan, constants);
        if (!is_in_range(value, attribute, range))
            return error_input(error, "%s is %s, and must be from %.7g to %.7g",
                               file->column[i].name.text, text_of_real(value).text, range.low,
                               range.high);
    }
    return true;
}

/* `taken` has a bit for each kind in each cell, and is allocated when it is first needed. */
static bool check_cell(const AgentFile *file, size_t row, const WorldPlan *plan, uint8_t **taken,
                       Error *error)
{
    const Arrival arrival = {file, row};
    double x = arrival_value(&arrival, "x", -1);
    double y = arrival_value(&arrival, "y", -1);
    if ((x < 0) != (y < 0))
        return error_input(error, "a cell needs both x and y, or neither");
    if (x < 0)
        return true;
    *taken = *taken ? *taken : calloc((size_t)(ceil(plan->width) * ceil(plan->height)), 1);
    if (!*taken)
        return error_no_memory(error);
    uint8_t *cell = *taken + (size_t)(y * ceil(plan->width) + x);
    if (*cell >> file->row[row].kind & 1)
        return error_input(error, "an earlier row of this species has the cell %.0f, %.0f", x, y);
    *cell |= (uint8_t)(1 << file->row[row].kind);
    return true;
}

static bool check_count(const AgentFile *file, const AgentKind *kind, size_t count,
                        const Params *params, const WorldPlan *plan, Error *error)
{
    const char *fixed_by = kind->maker->count_param;
    double cells = ceil(plan->width) * ceil(plan->height);
    if (kind_is_cells(kind) && (double)count > cells)
        return error_input(error, "too many agents: the world has only %.0f cells", cells);
    double limit =
        fixed_by ? params->value[world_find_param(file->world, fixed_by, error)->index] : 0;
    return !fixed_by || (double)count <= limit ||
           error_input(error, "too many agents: the parameter %s is only %.0f", fixed_by, limit);
}

bool agent_file_check(const AgentFile *file, const Params *params, Error *error)
{
    const World *world = file->world;
    max_align_t constants[MAX_STRUCT_BYTES / sizeof(max_align_t)] = {0};
    world_configure(world, &(State){&world->layout, .data = constants}, params);
    const WorldPlan plan = world->plan(constants);
    size_t counts[MAX_KINDS] = {0};
    uint8_t *taken = NULL;
    bool ok = true;
    for (size_t row = 0; ok && row < file->row_count; row++) {
        size_t index = file->row[row].kind;
        const AgentKind *kind = &world->agents->kinds.row[index];
        ok = (check_values(file, row, &plan, constants, error) &&
              (!kind_is_cells(kind) || check_cell(file, row, &plan, &taken, error)) &&
              check_count(file, kind, ++counts[index], params, &plan, error)) ||
             error_at_row(file, row, error);
    }
    free(taken);
    return ok;
}
