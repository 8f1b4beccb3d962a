#include "sim/sim_state.h"

const Engine *sim_engine(Sim *sim)
{
    if (sim->gpu)
        gpu_begin(sim->gpu);
    return &sim->engine;
}

void *sim_live_state(const Sim *sim)
{
    return sim->gpu ? sim->device.data : sim->host.data;
}

DeathWatch *sim_death_watch(const Sim *sim)
{
    return (DeathWatch *)((char *)sim_live_state(sim) + sim->host.layout->death_watch);
}

bool sim_finish(Sim *sim, Error *error)
{
    return !sim->gpu || gpu_finish(sim->gpu, error);
}

const State *sim_state(Sim *sim, Error *error)
{
    if (sim->gpu && !sim->host_is_current)
        gpu_download(sim_engine(sim)->backend, &sim->host, &sim->device);
    sim->host_is_current = true;
    return sim_finish(sim, error) ? &sim->host : NULL;
}

Population sim_population(Sim *sim, Error *error)
{
    return (Population){sim->preset.world, &sim->plan, sim_state(sim, error), sim->tick};
}

Tick sim_next_tick(const Sim *sim)
{
    return (Tick){sim->seed, sim->tick};
}

void sim_configure(Sim *sim)
{
    world_configure(sim->preset.world, &sim->host, &sim->params);
    if (sim->gpu)
        world_configure(sim->preset.world, &sim->device, &sim->params);
    sim_death_watch(sim)->death = sim->gpu ? gpu_deaths(sim->gpu) : sim->deaths;
}

void sim_upload(Sim *sim)
{
    sim->has_report = false;
    if (sim->gpu)
        gpu_upload(sim_engine(sim)->backend, &sim->device, &sim->host);
    sim->host_is_current = true;
}
