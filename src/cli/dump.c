/* ecotone dump */
#include "cli/commands.h"
#include "cli/progress.h"
#include "server/run_loop.h"
#include "store/run_source.h"

#include <inttypes.h>

/* A saved run is dumped as it stands, unless a tick is asked for; a preset, at its stop. */
static bool find_stop(const Request *request, RunSource *run_source, uint64_t *stop, Error *error)
{
    if (!request_apply(request, &run_source->preset, run_source->now, error))
        return false;
    bool asked = request->ticks != NOT_GIVEN || request->generations != NOT_GIVEN;
    *stop = asked || run_source->now == NOT_GIVEN ? preset_headless_stop(&run_source->preset)
                                                  : run_source->now;
    return true;
}

/* The tick may be given in generations, which only the run can turn into ticks. So a folder whose
 * newest checkpoint proves too late is loaded again. */
static Sim *open_before(const Request *request, uint64_t *stop, Error *error)
{
    RunSource run_source;
    bool loaded = run_source_load(&run_source, request, request->ticks, error) &&
                  find_stop(request, &run_source, stop, error);
    if (loaded && run_source.checkpoint.tick > *stop) {
        run_source_free(&run_source);
        loaded = run_source_load(&run_source, request, *stop, error) &&
                 find_stop(request, &run_source, stop, error);
    }
    if (loaded && run_source.checkpoint.tick > *stop)
        loaded = error_input(error, "%s is at tick %" PRIu64 ", which is past %" PRIu64,
                             request->source, run_source.now, *stop);
    /* A tick that was asked for needs no announcing, unless --set applies at another. */
    if (loaded && *stop == run_source.now && request->ticks == NOT_GIVEN &&
        request->generations == NOT_GIVEN)
        run_source_tell_tick(&run_source, request);
    else if (loaded && run_source.now != NOT_GIVEN &&
             (request->assignment_count || request->has_seed))
        cli_message("--set and --seed apply from tick %" PRIu64
                    " (KEY@TICK=VALUE chooses a later one)",
                    run_source.now);
    bool is_edited = request->assignment_count || request->has_seed;
    loaded = loaded && run_source_catch_up(&run_source, request,
                                           is_edited ? MIN(run_source.now, *stop) : *stop, error);
    Sim *sim = loaded ? run_source_start(&run_source, request, error) : NULL;
    run_source_free(&run_source);
    return sim;
}

bool command_dump(const Options *options, Error *error)
{
    if (!options->request.source)
        return error_input(error, "dump needs a SOURCE, as in 'ecotone dump blobs --ticks 100'");
    LoopOptions loop_options = {-1, .after_flush = progress_show};
    Run run = {.sim = open_before(&options->request, &loop_options.stop, error)};
    bool ran = run.sim && run_loop(&run, &loop_options, error);
    progress_clear();
    const State *state = ran ? sim_state(run.sim, error) : NULL;
    if (state && run.sim->tick < loop_options.stop)
        cli_message("the run ended at tick %" PRIu64 ": %s", run.sim->tick,
                    run.sim->preset.world->ending);
    bool dumped = state && run.sim->preset.world->dump(state->data, run.sim->tick, stdout, error);
    run_close(&run);
    return dumped;
}
