#include "sim/growth.h"

#include "sim/tracking.h"

#include <inttypes.h>

static bool fetch_single_rows(Sim *sim, Error *error)
{
    if (!sim->gpu || sim->host_is_current)
        return true;
    const Engine *engine = sim_engine(sim);
    EACH_ROW (field, sim->host.layout->fields) {
        if (field->role != FIELD_SCRATCH && sim->host.rows[field->table] == 1)
            engine->fetch(engine, state_array(&sim->host, field), state_array(&sim->device, field),
                          field->size);
    }
    return sim_finish(sim, error);
}

bool sim_grow_arrays(Sim *sim, size_t arrivals, bool *grew, Error *error)
{
    const World *world = sim->preset.world;
    *grew = false;
    if (!world->grow)
        return true;
    if (!fetch_single_rows(sim, error))
        return false;
    size_t rows[MAX_TABLES];
    memcpy(rows, sim->host.rows, sizeof rows);
    world->grow(sim->host.data, arrivals, rows);
    if (world->resize)
        world->resize(rows);
    *grew = memcmp(rows, sim->host.rows, sizeof rows) != 0;
    if (!*grew)
        return true;

    bool grown = state_grow(&sim->host, rows, !sim->gpu, error);
    if (grown && sim->gpu)
        gpu_grow(sim_engine(sim)->backend, &sim->device, rows);
    sim_configure(sim);
    if (grown && sim_finish(sim, error) && tracking_reserve(sim, error))
        return true;
    if (arrivals > 0 || !world->explain_growth)
        return error_at(error, "the population outgrew its arrays at tick %" PRIu64, sim->tick);
    error_at(error, "its births outgrew the memory");
    return world->explain_growth(sim_live_state(sim), sim->tick, error);
}
