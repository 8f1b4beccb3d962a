#include "server/inspection.h"

#include <inttypes.h>

bool inspection_pick(Inspection *inspection, Sim *sim, Picker picker, Error *error)
{
    picker.passing = inspection->watch.id;
    picker.best = 0;
    *inspection = (Inspection){0};
    if (picker.reach == 0)
        return true;
    const State *state = sim_state(sim, error);
    if (!state)
        return false;
    sim->preset.world->pick(state->data, &picker);
    if (!picker.best)
        return error_input(error, "there is nobody near there");
    inspection->watch = (WatchedAgent){picker.best, sim->tick};
    inspection->seen = sim->tick;
    inspection->inspected.info.id = picker.best;
    sim->preset.world->inspect(state->data, sim->tick, &inspection->inspected.info);
    return true;
}

bool inspection_look(Inspection *inspection, Sim *sim, size_t place, Error *error)
{
    const World *world = sim->preset.world;
    InspectedAgent *inspected = &inspection->inspected;
    if (!inspection->watch.id || inspection->is_over)
        return true;
    Death death;
    if (!sim_death(sim, place, &death, error))
        return false;
    if (death_watch_has_fired(inspection->watch, &death)) {
        snprintf(inspected->death_text, sizeof inspected->death_text, "%s at tick %" PRIu64,
                 world->death_causes[death.cause], death.ticks);
        if (inspection->seen + 1 < death.ticks)
            agent_info_add_text(&inspected->info, "last seen", "at tick %" PRIu64,
                                inspection->seen);
        inspection->is_over = true;
        return true;
    }

    const State *state = sim_state(sim, error);
    AgentInfo now = {.id = inspection->watch.id};
    if (state && world->inspect(state->data, sim->tick, &now)) {
        *inspected = (InspectedAgent){now};
        inspection->seen = sim->tick;
    } else {
        snprintf(inspected->death_text, sizeof inspected->death_text, "is erased, or not yet born");
    }
    return state != NULL;
}

void inspection_rewind(Inspection *inspection, uint64_t tick)
{
    inspection->watch.since = tick;
    inspection->is_over = false;
}
