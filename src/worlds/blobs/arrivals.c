/* Makes blobs, eggs and grass from the rows of a file of agents, and keeps the ledger true. */
#include "core/agent_file.h"
#include "worlds/blobs/rules.h"

/* What is removed at the start was never in the world. */
static void write_off(const Blobs *world, const Arrival *arrival, int64_t energy)
{
    if (arrival->is_start)
        world->ledger->energy_in -= energy;
    else
        world->ledger->energy_lost += energy;
}

static void clear_blob(Agent agent, const Arrival *arrival)
{
    const Blobs *world = agent.state;
    write_off(world, arrival, world->energy[agent.row]);
    remove_blob(world, agent.row);
}

static bool create_blob(Agent *agent, const Arrival *arrival)
{
    clear_blob(*agent, arrival);
    add_random_blob(agent->state, arrival->tick, &(BlobLedger){0}, agent->row);
    return true;
}

static void finish_blob(Agent agent, const Arrival *arrival UNUSED)
{
    const Blobs *world = agent.state;
    world->ledger->energy_in += world->energy[agent.row];
}

static void clear_egg(Agent agent, const Arrival *arrival)
{
    const Blobs *world = agent.state;
    write_off(world, arrival, world->egg_state[agent.row] ? world->rules.egg_energy : 0);
    remove_egg(world, agent.row);
}

static bool create_egg(Agent *agent, const Arrival *arrival)
{
    const Blobs *world = agent->state;
    Brain *brain = &world->egg[agent->row].brain;
    clear_egg(*agent, arrival);
    brain_inherit(brain, brain, arrival->tick, DRAW_CHILD_BRAIN, (uint32_t)agent->row, CERTAIN);
    world->egg_state[agent->row] = arrival->file->row[arrival->row].alias ? EGG_FERTILE : EGG_LAID;
    world->ledger->energy_in += world->rules.egg_energy;
    return true;
}

static bool create_grass(Agent *agent, const Arrival *arrival UNUSED)
{
    ((const Blobs *)agent->state)->grass[agent->row] = true;
    return true;
}

static void clear_grass(Agent agent, const Arrival *arrival UNUSED)
{
    ((const Blobs *)agent.state)->grass[agent.row] = false;
}

const AgentMaker blob_maker = {create_blob, finish_blob, clear_blob};
const AgentMaker egg_maker = {create_egg, NULL, clear_egg, .aliases = {"fertile_egg"}};
const AgentMaker grass_maker = {create_grass, NULL, clear_grass};
