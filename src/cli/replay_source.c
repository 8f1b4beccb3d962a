#include "cli/replay_source.h"

#include "cli/output.h"

#include <inttypes.h>

bool replay_source_find_stop(const Request *request, RunSource *source, uint64_t *stop,
                             Error *error)
{
    if (!request_apply(request, &source->preset, source->now, error))
        return false;
    bool asked = request->ticks != NOT_GIVEN || request->generations != NOT_GIVEN;
    *stop = asked || request->until || source->now == NOT_GIVEN
                ? preset_headless_stop(&source->preset)
                : source->now;
    return true;
}

Sim *replay_source_apply_until(Sim *sim, const Request *request, const RunSource *source,
                               Error *error)
{
    if (!sim || (source->now != NOT_GIVEN && !request->until) || sim_stop_at_until(sim, 0, error))
        return sim;
    sim_close(sim);
    return NULL;
}

/* A fork's preset has the whole schedule of the run that it came from, so it replays from tick 0.
 */
Sim *replay_source_open(const Request *request, const AncestryOptions *tracking, uint64_t *stop,
                        Error *error)
{
    RunSource source;
    bool loaded = run_source_load(&source, request, NOT_GIVEN, error) &&
                  replay_source_find_stop(request, &source, stop, error);
    if (loaded && tracking && !world_has_ancestry(source.preset.world))
        loaded = error_input(error, "%s has no individuals with parents, so it has no lineage",
                             source.preset.world->name);
    Hardware hardware = request->hardware;
    hardware.backend =
        tracking && hardware.backend == BACKEND_AUTO ? BACKEND_CPU : hardware.backend;
    checkpoint_free(&source.checkpoint);
    bool needs_seed = run_source_choose_seed(&source);
    Sim *sim = loaded ? sim_open_tracked(&source.preset, &hardware, tracking, error) : NULL;
    if (sim && needs_seed)
        run_source_notify_seed(&source, request);
    sim = replay_source_apply_until(sim, request, &source, error);
    run_source_free(&source);
    return sim;
}

void replay_source_note_end(const Sim *sim, uint64_t stop)
{
    if (sim->tick < stop)
        cli_message("the run ended at tick %" PRIu64 ": %s", sim->tick, sim_end_reason(sim));
}
