/* ecotone dump */
#include "cli/commands.h"
#include "cli/progress.h"
#include "run/origin.h"
#include "run/session.h"

#include <inttypes.h>

/* A saved run is dumped as it stands, unless a tick is asked for; a preset, at its stop. */
static bool find_stop(const Request *request, Origin *origin, uint64_t *stop, Error *error)
{
    if (!request_apply(request, &origin->preset, origin->now, error))
        return false;
    bool asked = request->ticks != NOT_GIVEN || request->generations != NOT_GIVEN;
    *stop = asked || origin->now == NOT_GIVEN ? preset_headless_stop(&origin->preset) : origin->now;
    return true;
}

/* The tick may be given in generations, which only the run can turn into ticks. So a folder whose
 * newest checkpoint proves too late is loaded again. */
static Sim *open_before(const Request *request, uint64_t *stop, Error *error)
{
    Origin origin;
    bool loaded = origin_load(&origin, request, request->ticks, error) &&
                  find_stop(request, &origin, stop, error);
    if (loaded && origin.checkpoint.tick > *stop) {
        origin_free(&origin);
        loaded =
            origin_load(&origin, request, *stop, error) && find_stop(request, &origin, stop, error);
    }
    if (loaded && origin.checkpoint.tick > *stop)
        loaded = error_input(error, "%s is at tick %" PRIu64 ", which is past %" PRIu64,
                             request->source, origin.now, *stop);
    /* A tick that was asked for needs no announcing, unless --set applies at another. */
    if (loaded && *stop == origin.now && request->ticks == NOT_GIVEN &&
        request->generations == NOT_GIVEN)
        origin_tell_tick(&origin, request);
    else if (loaded && origin.now != NOT_GIVEN && (request->assignment_count || request->has_seed))
        cli_say("--set and --seed apply from tick %" PRIu64 " (KEY@TICK=VALUE chooses a later one)",
                origin.now);
    bool is_edited = request->assignment_count || request->has_seed;
    loaded = loaded &&
             origin_catch_up(&origin, request, is_edited ? MIN(origin.now, *stop) : *stop, error);
    Sim *sim = loaded ? origin_start(&origin, request, error) : NULL;
    origin_free(&origin);
    return sim;
}

bool command_dump(const Options *options, Error *error)
{
    if (!options->request.source)
        return error_input(error, "dump needs a SOURCE, as in 'ecotone dump blobs --ticks 100'");
    Terms terms = {-1, .after_flush = progress_show};
    Run run = {.sim = open_before(&options->request, &terms.stop, error)};
    bool ran = run.sim && session_run(&run, &terms, error);
    progress_clear();
    const State *state = ran ? sim_state(run.sim, error) : NULL;
    if (state && run.sim->tick < terms.stop)
        cli_say("the run ended at tick %" PRIu64 ": %s", run.sim->tick,
                run.sim->preset.world->ending);
    bool dumped = state && run.sim->preset.world->dump(state->data, run.sim->tick, stdout, error);
    run_close(&run);
    return dumped;
}
