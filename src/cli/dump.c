/* `ecotone dump`: runs a source to some tick, and writes its agents or cells as CSV. */
#include "core/dump.h"
#include "cli/commands.h"
#include "cli/progress.h"
#include "server/run_loop.h"
#include "store/run_source.h"

#include <inttypes.h>

/* Unless a stop is given, a saved run is dumped at its current tick, and a preset at its stop. */
static bool find_stop(const Request *request, RunSource *source, uint64_t *stop, Error *error)
{
    if (!request_apply(request, &source->preset, source->now, error))
        return false;
    bool asked = request->ticks != NOT_GIVEN || request->generations != NOT_GIVEN;
    *stop = asked || source->now == NOT_GIVEN ? preset_headless_stop(&source->preset) : source->now;
    return true;
}

/* The stop may be given in generations, which can be converted to ticks only once the source is
 * loaded. So a folder is loaded again if its newest checkpoint turns out to be past the stop. */
static Sim *open_before_stop(const Request *request, uint64_t *stop, Error *error)
{
    RunSource source;
    bool loaded = run_source_load(&source, request, request->ticks, error) &&
                  find_stop(request, &source, stop, error);
    if (loaded && source.checkpoint.tick > *stop) {
        run_source_free(&source);
        loaded = run_source_load(&source, request, *stop, error) &&
                 find_stop(request, &source, stop, error);
    }
    if (loaded && source.checkpoint.tick > *stop)
        loaded = error_input(error, "%s is at tick %" PRIu64 ", which is past %" PRIu64,
                             request->source, source.now, *stop);
    /* Report the tick only if the user did not choose it, or if --set applies at another tick. */
    if (loaded && *stop == source.now && request->ticks == NOT_GIVEN &&
        request->generations == NOT_GIVEN)
        run_source_notify_tick(&source, request);
    else if (loaded && source.now != NOT_GIVEN && (request->assignment_count || request->has_seed))
        cli_message("--set and --seed apply from tick %" PRIu64
                    " (KEY@TICK=VALUE chooses a later one)",
                    source.now);
    bool is_edited = request->assignment_count || request->has_seed;
    loaded = loaded && run_source_catch_up(&source, request,
                                           is_edited ? MIN(source.now, *stop) : *stop, error);
    Sim *sim = loaded ? run_source_start(&source, request, error) : NULL;
    run_source_free(&source);
    return sim;
}

bool command_dump(const Options *options, Error *error)
{
    if (!options->request.source)
        return error_input(error, "dump needs a SOURCE, as in 'ecotone dump blobs --ticks 100'");
    LoopOptions loop = {-1, .after_flush = progress_show};
    Run run = {.sim = open_before_stop(&options->request, &loop.stop, error)};
    bool ran = run.sim && run_loop(&run, &loop, error);
    progress_clear();
    Population population = ran ? sim_population(run.sim, error) : (Population){0};
    if (population.state && run.sim->tick < loop.stop)
        cli_message("the run ended at tick %" PRIu64 ": %s", run.sim->tick,
                    run.sim->preset.world->end_reason);
    bool dumped = population.state && dump_agents(&population, stdout, error);
    run_close(&run);
    return dumped;
}
