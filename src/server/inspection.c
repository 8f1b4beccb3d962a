#include "server/inspection.h"

#include "sim/agent_lookup.h"

#include <inttypes.h>

bool inspection_pick(Inspection *inspection, Sim *sim, Picker picker, Error *error)
{
    picker.previous = inspection->watch.id;
    *inspection = (Inspection){0};
    if (picker.reach == 0)
        return true;
    Population population = sim_population(sim, error);
    uint64_t id = population.state ? agent_pick(&population, picker) : 0;
    if (!id)
        return population.state && error_input(error, "there is nobody near there");
    *inspection = (Inspection){{id, sim->tick}, .last_seen = sim->tick};
    return sim_describe_agent(sim, id, &inspection->inspected.info, error);
}

bool inspection_update(Inspection *inspection, Sim *sim, size_t slot, Error *error)
{
    const World *world = sim->preset.world;
    InspectedAgent *inspected = &inspection->inspected;
    if (!inspection->watch.id || inspection->has_died)
        return true;
    Death death;
    if (!sim_death(sim, slot, &death, error))
        return false;
    if (death_watch_has_fired(inspection->watch, &death)) {
        snprintf(inspected->death_text, sizeof inspected->death_text, "%s at tick %" PRIu64,
                 world->death_causes[death.cause], death.ticks);
        if (inspection->last_seen + 1 < death.ticks)
            agent_info_add(&inspected->info, "last seen",
                           text_format("at tick %" PRIu64, inspection->last_seen), (double)NAN);
        inspection->has_died = true;
        return true;
    }

    AgentInfo info;
    if (!sim_describe_agent(sim, inspection->watch.id, &info, error))
        return false;
    if (info.id) {
        *inspected = (InspectedAgent){info};
        inspection->last_seen = sim->tick;
    } else {
        snprintf(inspected->death_text, sizeof inspected->death_text, "is erased, or not yet born");
    }
    return true;
}

void inspection_rewind(Inspection *inspection, uint64_t tick)
{
    inspection->watch.since = tick;
    inspection->has_died = false;
}
