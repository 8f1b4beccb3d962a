#include "core/attribute.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

const char *storage_address(const Storage *storage, const void *state, size_t row)
{
    const char *array = NULL;
    memcpy(&array, (const char *)state + storage->array, sizeof array);
    return array + row * storage->stride + storage->offset;
}

double limit_value(const Limit *limit, const void *state, uint64_t ticks)
{
    double scale = limit->type ? value_load(limit->type, (const char *)state + limit->offset) : 1;
    return limit->number * scale + (limit->adds_ticks ? (double)ticks : 0);
}

uint64_t agent_id(Agent agent)
{
    const Storage *id = &agent.kind->id;
    const void *at = id->stride ? storage_address(id, agent.state, agent.row) : NULL;
    return !at                       ? agent.row
           : id->type == TYPE_UINT64 ? *(const uint64_t *)at
                                     : *(const uint32_t *)at;
}

uint64_t agent_watch_id(Agent agent)
{
    return agent.kind->first_watch_id + agent_id(agent);
}

Position agent_position(Agent agent)
{
    if (agent.kind->position)
        return agent.kind->position(agent);
    size_t y = agent.row / agent.grid_width;
    return (Position){(double)(agent.row % agent.grid_width) + 0.5, (double)y + 0.5, 0};
}

const void *attribute_address(const Attribute *attribute, Agent agent)
{
    return storage_address(&attribute->storage, agent.state,
                           attribute->uses & BY_ID ? agent_id(agent) : agent.row);
}

double attribute_value(const Attribute *attribute, Agent agent)
{
    return attribute->compute
               ? attribute->compute(agent, attribute->part)
               : value_load(attribute->storage.type, attribute_address(attribute, agent));
}

/* Stored 64-bit integers are printed directly, since a double would round them. */
ShortText attribute_format(const Attribute *attribute, Agent agent)
{
    ValueType type = attribute->storage.type;
    if (attribute->text)
        return attribute->text(agent);
    if (!attribute->compute && (type == TYPE_UINT64 || type == TYPE_INT64))
        return text_format("%" PRIu64, *(const uint64_t *)attribute_address(attribute, agent));
    return attribute_format_value(attribute, attribute_value(attribute, agent));
}

ShortText attribute_format_value(const Attribute *attribute, double value)
{
    ValueType type = attribute->storage.type;
    if (attribute->choices)
        return text_format("%s", attribute->choices[(int)value]);
    /* A value that is computed from a damaged checkpoint may not fit an integer. */
    bool is_integer = type > TYPE_DOUBLE && fabs(value) < 0x1p63;
    return isnan(value) ? (ShortText){""}
           : is_integer ? text_format("%" PRId64, (int64_t)value)
                        : text_format("%.9g", value);
}

ShortText agent_kind_name(Agent agent)
{
    return text_format("%s", agent.kind->name);
}

ShortText agent_id_text(Agent agent)
{
    return text_format("%" PRIu64, agent_id(agent));
}

double agent_coordinate(Agent agent, int axis)
{
    Position at = agent_position(agent);
    return axis == 0 ? at.x : axis == 1 ? at.y : at.z;
}

int weight_count(const WeightMatrix *matrix)
{
    return (int)(matrix->output_count * strlen(matrix->ascii));
}

ShortText weight_name(const WeightMatrix *matrix, int weight)
{
    int inputs = (int)strlen(matrix->ascii);
    return text_format("%s_%d", matrix->outputs[weight / inputs], weight % inputs + 1);
}
