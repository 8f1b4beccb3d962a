/* `ecotone dump`: runs a source to some tick, and writes its agents or cells as CSV. */
#include "cli/commands.h"
#include "cli/progress.h"
#include "cli/replay_source.h"
#include "server/run_loop.h"
#include "sim/tracking.h"

#include <inttypes.h>

/* The stop may be given in generations, which can be converted to ticks only once the source is
 * loaded. So a folder is loaded again if its newest checkpoint turns out to be past the stop. */
static Sim *open_before_stop(const Request *request, uint64_t *stop, Error *error)
{
    if (request->until)
        return replay_source_open(request, NULL, stop, error);
    RunSource source;
    bool loaded = run_source_load(&source, request, request->ticks, error) &&
                  replay_source_find_stop(request, &source, stop, error);
    if (loaded && source.checkpoint.tick > *stop) {
        run_source_free(&source);
        loaded = run_source_load(&source, request, *stop, error) &&
                 replay_source_find_stop(request, &source, stop, error);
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
    sim = replay_source_apply_until(sim, request, &source, error);
    run_source_free(&source);
    return sim;
}

static bool write_one_tick(const Options *options, DumpSelection *selection, Error *error)
{
    LoopOptions loop = {-1, .after_flush = progress_show};
    Run run = {.sim = open_before_stop(&options->request, &loop.stop, error)};
    bool ran = run.sim && dump_selection_init(selection, run.sim, &options->dump, false, error) &&
               run_loop(&run, &loop, error);
    progress_clear();
    if (ran) {
        replay_source_note_end(run.sim, loop.stop);
        dump_header(&selection->format, stdout);
    }
    bool dumped = ran && dump_selection_write(selection, stdout, error);
    run_close(&run);
    return dumped;
}

/* The last tick is written too, as it is in the statistics. */
static bool write_trajectories(const Options *options, DumpSelection *selection, Error *error)
{
    const Request *request = &options->request;
    uint64_t stop = 0;
    Sim *sim = replay_source_open(request, NULL, &stop, error);
    bool ok = sim &&
              (!sim->preset.world->agents->kinds.row[0].reuses_ids || sim_track(sim, error)) &&
              dump_selection_init(selection, sim, &options->dump, true, error);
    if (ok)
        dump_header(&selection->format, stdout);
    BatchTimer timer = batch_timer_start(REPLAY_BATCH_SECONDS);
    for (uint64_t written = NOT_GIVEN; ok && written != sim->tick;) {
        written = sim->tick;
        ok = dump_selection_write(selection, stdout, error) && cli_flush_output(error) &&
             replay_to(sim, MIN(sim->tick + request->every, stop), stop, request, &timer, error);
    }
    progress_clear();
    if (ok)
        replay_source_note_end(sim, stop);
    sim_close(sim);
    return ok;
}

bool command_dump(const Options *options, Error *error)
{
    if (!options->request.source)
        return error_input(error, "dump needs a SOURCE, as in 'ecotone dump blobs --ticks 100'");
    DumpSelection selection = {0};
    bool dumped = (options->request.every == NOT_GIVEN ? write_one_tick : write_trajectories)(
        options, &selection, error);
    dump_selection_free(&selection);
    return dumped;
}
