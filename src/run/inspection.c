#include "run/inspection.h"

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
    inspection->watch = (Watch){picker.best, sim->tick};
    inspection->seen = sim->tick;
    inspection->subject.dossier.id = picker.best;
    sim->preset.world->inspect(state->data, sim->tick, &inspection->subject.dossier);
    return true;
}

bool inspection_look(Inspection *inspection, Sim *sim, size_t place, Error *error)
{
    const World *world = sim->preset.world;
    Subject *subject = &inspection->subject;
    if (!inspection->watch.id || inspection->is_over)
        return true;
    Demise demise;
    if (!sim_demise(sim, place, &demise, error))
        return false;
    if (vigil_is_over(inspection->watch, &demise)) {
        snprintf(subject->fate, sizeof subject->fate, "%s at tick %" PRIu64,
                 world->fates[demise.cause], demise.ticks);
        if (inspection->seen + 1 < demise.ticks)
            dossier_say(&subject->dossier, "last seen", "at tick %" PRIu64, inspection->seen);
        inspection->is_over = true;
        return true;
    }

    const State *state = sim_state(sim, error);
    Dossier now = {.id = inspection->watch.id};
    if (state && world->inspect(state->data, sim->tick, &now)) {
        *subject = (Subject){now};
        inspection->seen = sim->tick;
    } else {
        snprintf(subject->fate, sizeof subject->fate, "is erased, or not yet born");
    }
    return state != NULL;
}

void inspection_rewind(Inspection *inspection, uint64_t tick)
{
    inspection->watch.since = tick;
    inspection->is_over = false;
}
