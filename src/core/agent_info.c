#include "core/agent_info.h"

#include <math.h>

/* If the agent is the nearest so far, stores its watch id in `best` and shrinks the reach to it. */
static void consider(Picker *picker, Agent agent, uint64_t *best)
{
    if (!agent.kind->title || !agent.kind->exists(agent))
        return;
    uint64_t id = agent_watch_id(agent);
    Position projected = project_point(&picker->projection, agent_position(agent));
    double dx = projected.x - picker->x;
    double dy = projected.y - picker->y;
    double distance = sqrt(dx * dx + dy * dy);
    bool wins_tie = !*best || *best == picker->previous || (id < *best && id != picker->previous);
    if (distance < picker->reach || (distance == picker->reach && wins_tie)) {
        picker->reach = distance;
        *best = id;
    }
}

/* A kind whose rows are cells is searched only near the point, and any other as a grid of one line.
 * The ground is picked if no agent is in reach, or if the nearest one was picked last time. */
uint64_t agent_pick(const Population *population, Picker picker)
{
    uint32_t width = (uint32_t)population->plan->width;
    const double reach = picker.reach;
    uint64_t best = 0;
    for (size_t kind = 0; kind < population->world->agents->kinds.count; kind++) {
        const AgentKind *agents = &population->world->agents->kinds.row[kind];
        if (agents->is_ground && best && best != picker.previous)
            break;
        picker.reach = agents->is_ground ? reach : picker.reach;
        CellRect near = !agents->position
                            ? cells_around(picker.x, picker.y, picker.reach, width,
                                           (uint32_t)population->plan->height)
                            : (CellRect){0, (uint32_t)population_rows(population, kind), 0, 1};
        for (size_t y = near.top; y < near.bottom; y++) {
            for (size_t x = near.left; x < near.right; x++)
                consider(&picker, population_agent(population, kind, y * width + x), &best);
        }
    }
    return best;
}

void agent_info_add(AgentInfo *info, const char *name, ShortText value, double share)
{
    info->row_count = MIN(info->row_count + 1, MAX_INFO_ROWS);
    InfoRow *row = &info->row[info->row_count - 1];
    *row = (InfoRow){.value = value, .share = share};
    snprintf(row->name, sizeof row->name, "%s", name);
}

static void add_matrix(AgentInfo *info, const Attribute *attribute, Agent agent)
{
    const WeightMatrix *matrix = attribute->matrix;
    info->has_matrix = true;
    for (int output = 0; output < (int)matrix->output_count; output++) {
        for (int input = 0; matrix->ascii[input]; input++)
            info->weight[output][input] =
                (int8_t)matrix->get(attribute_address(attribute, agent), output, input);
    }
    if (matrix->activity)
        matrix->activity(agent, &info->active_inputs, &info->active_outputs);
}

static ShortText format_array(const Attribute *attribute, Agent agent)
{
    ShortText text = {""};
    Attribute part = *attribute;
    for (size_t i = 0; i < attribute->length; i++) {
        text = text_format("%s%s%s", text.text, i ? " " : "",
                           text_of_compact(attribute_value(&part, agent)).text);
        part.storage.offset += part.storage.type == TYPE_UINT8 ? 1 : 4;
    }
    return text;
}

static void add_attribute(AgentInfo *info, const Attribute *attribute, Agent agent)
{
    if (attribute->uses & GAUGE) {
        double value = attribute_value(attribute, agent);
        double low = limit_value(&attribute->low, agent.state, agent.ticks);
        double high = limit_value(&attribute->high, agent.state, agent.ticks);
        agent_info_add(info, attribute->name, text_of_compact(value),
                       high > low ? CLAMP((value - low) / (high - low), 0, 1) : 1);
    } else if (attribute->uses & SHOW && attribute->matrix) {
        info->matrix_attribute = (size_t)(attribute - agent.kind->attributes.row);
        add_matrix(info, attribute, agent);
    } else if (attribute->uses & SHOW) {
        agent_info_add(info, attribute->name,
                       (attribute->length ? format_array : attribute_format)(attribute, agent),
                       (double)NAN);
    }
}

void agent_describe(AgentInfo *info, Agent agent)
{
    const AgentKind *kind = agent.kind;
    *info = (AgentInfo){agent_watch_id(agent), kind->title(agent), agent_position(agent),
                        kind->sight ? kind->sight(agent) : 0, .kind = agent.kind_index};
    EACH_ROW (attribute, kind->attributes)
        add_attribute(info, attribute, agent);
}
