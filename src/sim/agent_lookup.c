#include "sim/agent_lookup.h"

#include <inttypes.h>

/* An array of one row, or of at most this many bytes, is copied whole. */
enum { SMALL_ARRAY_BYTES = 64 };

static size_t find_row(Sim *sim, const AgentKind *kind, size_t rows, uint64_t id)
{
    if (!kind->id.stride)
        return MIN(id, rows);
    const IdColumn ids = {storage_address(&kind->id, sim_live_state(sim), 0), kind->id.stride, rows,
                          kind->id.type == TYPE_UINT64 ? sizeof(uint64_t) : sizeof(uint32_t)};
    return rows ? sim->engine.find(&sim->engine, &ids, id) : 0;
}

static void fetch_rows(Sim *sim, const Field *field, size_t first, size_t count)
{
    size_t offset = first * field->size;
    if (first + count <= sim->host.rows[field->table])
        sim->engine.fetch(&sim->engine, (char *)state_array(&sim->host, field) + offset,
                          (const char *)state_array(&sim->device, field) + offset,
                          count * field->size);
}

static bool is_indexed_by_id(const AgentKind *kind, const Field *field)
{
    EACH_ROW (attribute, kind->attributes) {
        if (attribute->uses & BY_ID && attribute->storage.array == field->offset)
            return true;
    }
    return false;
}

/* Updates the parts of the host's arrays that the agent's attributes read. */
static void fetch_agent(Sim *sim, Agent agent, uint64_t id)
{
    const AgentKind *kind = agent.kind;
    EACH_ROW (field, sim->host.layout->fields) {
        size_t rows = sim->host.rows[field->table];
        if (field->role == FIELD_SCRATCH)
            continue;
        if (rows == 1 || rows * field->size <= SMALL_ARRAY_BYTES) {
            fetch_rows(sim, field, 0, rows);
        } else if (is_indexed_by_id(kind, field)) {
            fetch_rows(sim, field, id, 1);
        } else if (field->table == kind->table && kind->row_around) {
            for (uint32_t direction = 0; direction < 9; direction++)
                fetch_rows(sim, field, kind->row_around(agent, direction), 1);
        } else if (field->table == kind->table) {
            fetch_rows(sim, field, agent.row, 1);
        }
    }
}

/* These are the ids of `ecotone lineage`, if the run has been tracked since its start. */
static void describe_ancestry(const Sim *sim, AgentInfo *info)
{
    const Individual *individual = sim->ancestry ? ancestry_find(sim->ancestry, info->id) : NULL;
    if (!individual)
        return;
    const Label *label = &individual->label;
    agent_info_add(info, "parents",
                   label->parent == NOT_YET ? text_format("none known")
                   : label->mate == NOT_YET
                       ? text_format("#%" PRIu64, label->parent)
                       : text_format("#%" PRIu64 " and #%" PRIu64, label->parent, label->mate),
                   (double)NAN);
    if (label->id != NOT_YET)
        agent_info_add(info, "lineage",
                       text_format("#%" PRIu64 ", from #%" PRIu64, label->id, label->founder),
                       (double)NAN);
    if (label->strain != NO_STRAIN)
        agent_info_add(info, "strain", text_format("%s", sim->preset.world->strain[label->strain]),
                       (double)NAN);
}

static bool describe(Sim *sim, Agent agent, AgentInfo *info, Error *error)
{
    const AgentTables *tables = sim->preset.world->agents;
    int64_t related[MAX_SUMS] = {0};
    if (tables->set_inspected) {
        tables->set_inspected(sim_live_state(sim), agent);
        sim->engine.observe(&sim->engine, sim_live_state(sim), ON_INSPECTION, NULL, related,
                            sizeof related);
    }
    agent.related = related;
    if (!sim_finish(sim, error))
        return false;
    agent_describe(info, agent);
    describe_ancestry(sim, info);
    return true;
}

bool sim_find_agent(Sim *sim, uint64_t watch_id, Agent *found, Error *error)
{
    const World *world = sim->preset.world;
    const Population population = {world, &sim->plan, &sim->host, sim->tick};
    sim_engine(sim);
    *found = (Agent){0};
    for (size_t index = 0; index < world->agents->kinds.count; index++) {
        const AgentKind *kind = &world->agents->kinds.row[index];
        if (!kind->title || watch_id < kind->first_watch_id)
            continue;
        uint64_t id = watch_id - kind->first_watch_id;
        size_t rows = population_rows(&population, index);
        Agent agent = population_agent(&population, index, find_row(sim, kind, rows, id));
        if (agent.row < rows && sim->gpu && !sim->host_is_current)
            fetch_agent(sim, agent, id);
        if (!sim_finish(sim, error))
            return false;
        if (agent.row < rows && kind->exists(agent)) {
            *found = agent;
            break;
        }
    }
    return true;
}

bool sim_describe_agent(Sim *sim, uint64_t watch_id, AgentInfo *info, Error *error)
{
    Agent agent;
    info->id = 0;
    return sim_find_agent(sim, watch_id, &agent, error) &&
           (!agent.kind || describe(sim, agent, info, error));
}
