#include "store/run_start.h"

#include "store/preset_compare.h"
#include "store/run_source.h"
#include "store/saved_runs.h"

#include <inttypes.h>

static bool has_same_rows(const Preset *recorded, const Request *request, Error *error)
{
    if (request->every != NOT_GIVEN && request->every != stats_row_interval(recorded).every)
        return error_input(error, "it has a row every %" PRIu64 " ticks, not every %" PRIu64,
                           stats_row_interval(recorded).every, request->every);
    return !request->hash || recorded->hash || error_input(error, "it was started without --hash");
}

static bool has_same_schedule(const Preset *recorded, const Preset *wanted, Error *error)
{
    if (recorded->parent || recorded->first_tick)
        return error_input(error, "it began at tick %" PRIu64 " of another run",
                           recorded->first_tick);
    return recorded->first_schedule == schedule_fingerprint(&wanted->schedule, NOT_GIVEN) ||
           error_input(error, "it began with another schedule or file of agents");
}

/* The parent may have run further or been edited since the fork, so later edits are ignored. */
static bool is_same_fork(const Preset *recorded, const Request *request, const RunSource *parent,
                         Error *error)
{
    uint64_t tick = recorded->first_tick;
    if (!recorded->parent ||
        (source_kind(request->source) == SOURCE_CHECKPOINT && parent->now != tick) ||
        schedule_fingerprint(&recorded->schedule, tick) !=
            schedule_fingerprint(&parent->preset.schedule, tick))
        return error_input(error, "it was not forked from there");
    return recorded->first_schedule == request_fingerprint(request) ||
           error_input(error, "it was forked with another --set or --seed");
}

/* Applies only the request's --ticks, --generations and --until. */
static bool apply_stop(RunSource *saved, const Request *request, Error *error)
{
    Request stop = {.ticks = request->ticks,
                    .generations = request->generations,
                    .every = NOT_GIVEN,
                    .until = request->until};
    return request_apply(&stop, &saved->preset, saved->now, error);
}

/* Whether the request, given an empty folder, would have started the recorded run. */
static bool has_same_start(Preset *recorded, const Request *request, RunSource *wanted,
                           Error *error)
{
    bool forks = wanted->now != NOT_GIVEN;
    if (!forks && !request_apply(request, &wanted->preset, NOT_GIVEN, error))
        return false;
    if (!wanted->preset.has_seed)
        wanted->preset.seed = recorded->seed;
    if (!forks) {
        recorded->ticks = wanted->preset.ticks;
        recorded->generations = wanted->preset.generations;
        recorded->until = wanted->preset.until;
    }
    bool same = preset_same_start(recorded, &wanted->preset, error) &&
                has_same_rows(recorded, request, error) &&
                (forks ? is_same_fork(recorded, request, wanted, error)
                       : has_same_schedule(recorded, &wanted->preset, error));
    return same ||
           error_at(
               error,
               "%s holds a different run (use another --out, or 'ecotone run %s' to go on with it)",
               request->out, path_for_shell(request->out).text);
}

/* Handles a repeated `run SOURCE --out DIR`. Only the stop may differ from the first time. */
static bool apply_same_command(RunSource *saved, const Request *request, Error *error)
{
    RunSource wanted;
    bool same = run_source_load(&wanted, request, 0, error) &&
                has_same_start(&saved->preset, request, &wanted, error);
    run_source_free(&wanted);
    return same && apply_stop(saved, request, error);
}

/* Handles `run DIR`, whose options edit the run. If the command is repeated after an interruption,
 * its edits must not be applied a second time at a later tick. */
static bool apply_edits(RunSource *saved, const Request *request, Error *error)
{
    Preset *preset = &saved->preset;
    if (request->has_seed && request->seed != preset_seed_at(preset, saved->now))
        return error_input(error, "%s has another seed (to reseed it, fork it with --out)",
                           request->source);
    if (!has_same_rows(preset, request, error))
        return error_at(error, "%s cannot change its statistics (fork it with --out)",
                        request->source);
    if (!apply_stop(saved, request, error))
        return false;
    uint64_t command = request_fingerprint(request) + preset_headless_stop(preset);
    if (!request->agents && (request->assignment_count == 0 || command == preset->last_edit))
        return true;
    preset->last_edit = command;
    Request edits = *request;
    edits.every = NOT_GIVEN;
    const World *before = preset->world;
    return request_apply(&edits, preset, saved->now, error) &&
           (preset->world == before ||
            error_input(error,
                        "%s cannot get a new strain, since that adds a column to its "
                        "statistics (fork it with --out)",
                        request->source)) &&
           run_source_check_stop(saved, request, error);
}

static bool resume(Run *run, const Request *request, Folder *folder, bool is_source, Error *error)
{
    const char *path = folder->directory.path.text;
    RunSource saved;
    Error stop_notice;
    bool ok = run_source_load_to_resume(&saved, request, folder, error) &&
              (is_source ? apply_edits : apply_same_command)(&saved, request, error);
    Request folder_request = {.source = path, .on_screen = request->on_screen};
    bool is_past_stop = ok && !run_source_check_stop(&saved, &folder_request, &stop_notice);
    if (is_past_stop)
        request_notify(request, "%s", stop_notice.text);
    else if (ok)
        run->sim = run_source_start(&saved, request, error);
    uint64_t stats_bytes = saved.checkpoint.stats_bytes;
    StatsExtent recorded = saved.recorded;
    run->replay_until = saved.now;
    run_source_free(&saved);
    if (!run->sim) {
        folder_release(folder);
        return is_past_stop;
    }
    if (run->sim->tick < recorded.last_tick)
        request_notify(request,
                       "resuming %s from tick %" PRIu64
                       ", to catch up with its rows up to tick %" PRIu64,
                       path, run->sim->tick, recorded.last_tick);
    else if (run->sim->tick > 0)
        request_notify(request, "resuming %s from tick %" PRIu64, path, run->sim->tick);
    return run_resume_recording(run, folder, stats_bytes, recorded, error);
}

/* A run on screen without a folder replays to the source's tick later, in the run loop. Any other
 * run replays here, before it starts to record. */
static bool start_simulation(Run *run, const Request *request, Error *error)
{
    RunSource loaded;
    bool ok = run_source_load(&loaded, request, NOT_GIVEN, error) &&
              request_apply(request, &loaded.preset, loaded.now, error) &&
              run_source_check_stop(&loaded, request, error) &&
              run_source_set_parent(&loaded, request, error);
    if (ok)
        run_source_notify_tick(&loaded, request);
    if (ok && ((request->on_screen && !request->out) ||
               run_source_catch_up(&loaded, request, loaded.now, error)))
        run->sim = run_source_start(&loaded, request, error);
    run->replay_until = loaded.now == NOT_GIVEN ? 0 : loaded.now;
    if (run->sim && !request->on_screen && loaded.now == preset_headless_stop(&run->sim->preset))
        request_notify(request, "%s is at its stop already (give a later --ticks or --generations)",
                       request->source);
    run_source_free(&loaded);
    return run->sim != NULL;
}

/* The folder is created only after the simulation has started successfully. */
static bool start_new(Run *run, const Request *request, Error *error)
{
    if (!start_simulation(run, request, error) || !request->out)
        return run->sim != NULL;
    Folder *folder = folder_claim(&working_directory, request->out, error);
    if (folder && directory_has(&folder->directory, RUN_PRESET_FILE)) {
        folder_release(folder);
        return error_input(error, "another process has just started a run in %s", request->out);
    }
    return folder && run_start_recording(run, folder, error);
}

/* Returns why a run may not be continued in this folder, or NULL if it may. */
static const char *why_protected(const char *path)
{
    Directory folder;
    bool read_only = directory_open(&folder, &working_directory, path, &(Error){0}) &&
                     folder_is_read_only(&folder);
    directory_close(&folder);
    return folder_is_in_sweep(path) ? "belongs to a sweep" : read_only ? "is read-only" : NULL;
}

/* On screen, the fork has no folder until the user saves it. A job's fork is saved at once. */
static bool fork_protected(Run *run, const Request *request, const char *reason, Error *error)
{
    if (request->on_screen)
        request_notify(request, "%s %s, so this is a fork, which s saves", request->source, reason);
    if (!start_simulation(run, request, error) || request->on_screen)
        return run->sim != NULL;
    if (run->sim->tick == preset_headless_stop(&run->sim->preset)) {
        run_close(run);
        return true;
    }
    if (!saved_runs_save(run, error))
        return false;
    request_notify(request,
                   "%s %s, so this goes on from tick %" PRIu64
                   " in a fork: %s (--out chooses the folder)",
                   request->source, reason, run->sim->tick, run->folder->directory.path.text);
    return true;
}

static bool start_or_resume(Run *run, const Request *request, Error *error)
{
    const char *source = request->source;
    bool is_source = source_kind(source) == SOURCE_FOLDER &&
                     (!request->out || path_is_same(source, request->out));
    const char *path = is_source ? source : request->out;
    const char *reason = path ? why_protected(path) : NULL;
    if (request->out && folder_is_in_sweep(request->out))
        return error_input(error, "%s %s (choose another --out)", path, reason);
    if (!path || !folder_holds_run(path))
        return start_new(run, request, error);
    if (reason && !request->out)
        return fork_protected(run, request, reason, error);
    Folder *folder = folder_claim(&working_directory, path, error);
    return folder && resume(run, request, folder, is_source, error);
}

/* The back end notice comes last, because the screen has only one line for all notices. */
bool run_start(Run *run, const Request *request, Error *error)
{
    *run = (Run){.save_options = request->save_options};
    if (!start_or_resume(run, request, error) ||
        (run->sim && !sim_stop_at_until(run->sim, run->replay_until, error)))
        return false;
    if (run->sim && !run->sim->gpu && run->sim->no_gpu.status != STATUS_DONE)
        request_notify(request, "using the CPU: %s", run->sim->no_gpu.text);
    return true;
}
