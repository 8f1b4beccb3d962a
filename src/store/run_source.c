#include "store/run_source.h"

#include "base/machine.h"
#include "base/signals.h"
#include "config/catalogue.h"
#include "sim/batch_timer.h"
#include "store/preset_compare.h"

#include <inttypes.h>
#include <stdlib.h>

SourceKind source_kind(const char *source)
{
    if (catalogue_find(source))
        return SOURCE_PRESET;
    return path_is_folder(source)  ? SOURCE_FOLDER
           : checkpoint_is(source) ? SOURCE_CHECKPOINT
                                   : SOURCE_PRESET;
}

typedef enum { CHECKPOINT_TAKEN, CHECKPOINT_PASSED_OVER, CHECKPOINT_REFUSED } CheckpointChoice;

/* To be written on, stats.csv must begin just as the checkpoint saw it, and go on in the same form.
 */
static CheckpointChoice judge_stats(const Directory *folder, const Preset *preset,
                                    const Checkpoint *checkpoint, Error *error)
{
    const Preset *then = &checkpoint->preset;
    if (preset->every != then->every || preset->hash != then->hash ||
        preset->first_tick != then->first_tick) {
        error_input(error,
                    "%s: every, hash and first_tick cannot change once there are statistics (put "
                    "them back, and fork the run)",
                    preset->name);
        return CHECKPOINT_REFUSED;
    }
    StatsPrefix prefix = {checkpoint->stats_bytes};
    if (!stats_hash_prefix(folder, &prefix, error))
        return error->status == STATUS_FAILED ? CHECKPOINT_REFUSED : CHECKPOINT_PASSED_OVER;
    if (prefix.hash == checkpoint->stats_hash)
        return CHECKPOINT_TAKEN;
    error_input(error, "%s has been edited (move it away, and it will be worked out again)",
                directory_path(folder, STATS_FILE).text);
    return CHECKPOINT_REFUSED;
}

/* Damage is passed over, since an earlier state leads to the same results. A file that cannot be
 * read just now, or a sign of an edit or of a newer program, is not: to go on would overwrite
 * something. */
static CheckpointChoice try_checkpoint(RunSource *run_source, const Directory *folder,
                                       const char *name, bool resumes, Error *error)
{
    Checkpoint *checkpoint = &run_source->checkpoint;
    if (!checkpoint_read(checkpoint, folder, name, error))
        return error->status == STATUS_FAILED || checkpoint_is_newer(folder, name)
                   ? CHECKPOINT_REFUSED
                   : CHECKPOINT_PASSED_OVER;
    CheckpointChoice choice =
        !preset_leads_to(&run_source->preset, checkpoint, error) ? CHECKPOINT_REFUSED
        : resumes ? judge_stats(folder, &run_source->preset, checkpoint, error)
                  : CHECKPOINT_TAKEN;
    if (choice != CHECKPOINT_TAKEN)
        checkpoint_free(checkpoint);
    return choice;
}

static bool load_newest(RunSource *run_source, const Request *request,
                        const CheckpointStore *checkpoints, uint64_t latest, bool resumes,
                        Error *error)
{
    int passed_over = 0;
    for (size_t i = checkpoints->count; i-- > 0;) {
        if (checkpoints->item[i].tick > latest)
            continue;
        CheckpointChoice choice =
            try_checkpoint(run_source, checkpoints->folder,
                           checkpoint_store_name(checkpoints->item[i].tick).text, resumes, error);
        if (choice == CHECKPOINT_REFUSED)
            return false;
        if (choice == CHECKPOINT_TAKEN)
            break;
        if (passed_over++ == 0)
            request_notify(request, "%s", error->text);
    }
    if (passed_over)
        request_notify(request, "passed over %d checkpoint%s, and fell back to tick %" PRIu64,
                       passed_over, passed_over == 1 ? "" : "s", run_source->checkpoint.tick);
    return true;
}

static uint64_t newest_tick(const CheckpointStore *checkpoints)
{
    return checkpoints->count ? checkpoints->item[checkpoints->count - 1].tick : 0;
}

bool run_source_load_to_resume(RunSource *run_source, const Request *request, const Folder *folder,
                               Error *error)
{
    *run_source = (RunSource){0};
    if (!folder_read_preset(&folder->directory, &run_source->preset, error) ||
        !load_newest(run_source, request, &folder->checkpoints, NOT_GIVEN, true, error) ||
        !stats_check_record(&folder->directory, &run_source->preset, &run_source->recorded, error))
        return false;
    run_source->now = MAX(newest_tick(&folder->checkpoints), run_source->recorded.last_tick);
    return true;
}

/* A finished run of a sweep has no checkpoint of its own, but may share the sweep's first one. */
static void load_start_of_sweep(RunSource *run_source, const Directory *folder, uint64_t latest)
{
    uint64_t first = run_source->preset.first_tick;
    if (!run_source->checkpoint.state.data && first > 0 && first <= latest &&
        folder_is_in_sweep(folder->path.text))
        try_checkpoint(run_source, folder, "../../" SWEEP_CHECKPOINT_FILE, false, &(Error){0});
}

/* A running job has no end to catch up with, so it is taken at its checkpoint. So is an earlier
 * moment of any run. */
bool run_source_load_folder(RunSource *run_source, const Request *request, const Directory *folder,
                            uint64_t latest, Error *error)
{
    *run_source = (RunSource){0};
    CheckpointStore checkpoints = {0};
    bool here = false;
    if (!folder_is_alive(folder, &run_source->writer, &here))
        run_source->writer = (Error){0};
    bool loaded = folder_read_preset(folder, &run_source->preset, error) &&
                  checkpoint_store_open(&checkpoints, folder, error) &&
                  load_newest(run_source, request, &checkpoints, latest, false, error);
    if (loaded) {
        load_start_of_sweep(run_source, folder, latest);
        uint64_t end = MAX(newest_tick(&checkpoints),
                           stats_last_row(folder, run_source->preset.world, NOT_GIVEN).tick);
        bool takes_end = !*run_source->writer.text && end <= latest;
        run_source->now = MAX(takes_end ? end : 0, run_source->checkpoint.tick);
    }
    checkpoint_store_close(&checkpoints);
    return loaded;
}

bool run_source_load(RunSource *run_source, const Request *request, uint64_t latest, Error *error)
{
    *run_source = (RunSource){.now = NOT_GIVEN};
    const char *source = request->source;
    SourceKind kind = source_kind(source);
    if (kind == SOURCE_PRESET) {
        if (catalogue_find(source) && path_exists(source) &&
            !(request->out && path_is_same(source, request->out)))
            request_notify(request, "using the built-in preset %s; write ./%s for the path", source,
                           source);
        if (catalogue_find(source) && path_exists(catalogue_own_path(source).text))
            request_notify(request, "using the built-in preset %s; rename %s to use your own",
                           source, catalogue_own_path(source).text);
        return catalogue_load(&run_source->preset, source, error);
    }
    if (kind == SOURCE_CHECKPOINT) {
        if (!checkpoint_read(&run_source->checkpoint, &working_directory, source, error))
            return false;
        run_source->now = run_source->checkpoint.tick;
        return preset_copy(&run_source->preset, &run_source->checkpoint.preset, error);
    }
    Directory folder;
    bool loaded = folder_open(&folder, source, error) &&
                  run_source_load_folder(run_source, request, &folder, latest, error);
    directory_close(&folder);
    return loaded;
}

void run_source_tell_tick(const RunSource *run_source, const Request *request)
{
    uint64_t saved = run_source->checkpoint.tick;
    bool has_checkpoint = run_source->checkpoint.state.data != NULL;
    if (run_source->now == NOT_GIVEN)
        return;
    if (*run_source->writer.text)
        request_notify(
            request, "%s, so this uses tick %" PRIu64 ", %s%s", run_source->writer.text, saved,
            has_checkpoint ? "its newest checkpoint" : "as it has no checkpoint yet",
            folder_is_in_sweep(request->source) ? "" : " (SIGUSR1 makes the job save one)");
    else if (saved < run_source->now)
        request_notify(request,
                       "using tick %" PRIu64 ", the end of %s, replayed from tick %" PRIu64,
                       run_source->now, request->source, saved);
    else if (!has_checkpoint)
        request_notify(request, "using tick 0, since %s has recorded nothing later",
                       request->source);
}

static bool replay(Sim *sim, uint64_t stop, const Request *request, Error *error)
{
    const double batch_seconds = 0.1;
    for (BatchTimer batch_timer = batch_timer_start(batch_seconds);
         sim->tick < stop && !sim->ended;) {
        double began = machine_seconds();
        uint64_t before = sim->tick;
        if (!signals_check_stop(error) ||
            !sim_advance(sim, MIN(batch_timer.batch, stop - before), error))
            return false;
        batch_timer_note(&batch_timer, sim->tick - before, began);
        if (request->show_progress)
            request->show_progress(sim->tick, stop, batch_timer.rate);
    }
    return true;
}

/* No checkpoint vouches for run.ini beyond its own tick, so the replay must reach a recorded row.
 * An edit at that row's own tick may have come after the row was written. */
static bool replay_to_row(Sim *sim, const Directory *folder, uint64_t latest,
                          const Request *request, Error *error)
{
    const World *world = sim->preset.world;
    const Schedule *schedule = &sim->preset.schedule;
    Report row = stats_last_row(folder, world, latest);
    if (schedule_find(schedule, row.tick) < schedule_find(schedule, row.tick + 1) && row.tick > 0)
        row = stats_last_row(folder, world, row.tick - 1);
    Report report;
    if (row.tick <= sim->tick)
        return true;
    if (!replay(sim, row.tick, request, error) || !sim_report(sim, &report, error))
        return false;
    return strcmp(stats_format_row(world, &row, NULL).text,
                  stats_format_row(world, &report, NULL).text) == 0 ||
           error_input(error,
                       "%s does not give the row of tick %" PRIu64
                       " in stats.csv, so one of them has been edited (undo the edit)",
                       sim->preset.name, row.tick);
}

/* The replay takes run.ini as it is stored, since the origin's preset has the request's edits. */
bool run_source_catch_up(RunSource *run_source, const Request *request, uint64_t tick, Error *error)
{
    Checkpoint *checkpoint = &run_source->checkpoint;
    if (run_source->now == NOT_GIVEN || checkpoint->tick >= tick ||
        source_kind(request->source) != SOURCE_FOLDER)
        return true;
    Directory folder;
    Preset stored = {0};
    Sim *sim =
        folder_open(&folder, request->source, error) && folder_read_preset(&folder, &stored, error)
            ? sim_resume(&stored, checkpoint->state.data ? checkpoint : NULL, &request->hardware,
                         error)
            : NULL;
    checkpoint_free(checkpoint);
    checkpoint->preset = stored;
    bool replayed = sim && replay_to_row(sim, &folder, tick, request, error) &&
                    replay(sim, tick, request, error);
    const State *state = replayed ? sim_state(sim, error) : NULL;
    bool copied = state && state_copy(&checkpoint->state, state, state->rows, error);
    checkpoint->tick = copied ? sim->tick : 0;
    checkpoint->strokes = copied ? sim->strokes : 0;
    sim_close(sim);
    directory_close(&folder);
    return copied;
}

bool run_source_set_parent(RunSource *run_source, const Request *request, Error *error)
{
    Preset *preset = &run_source->preset;
    bool forks = run_source->now != NOT_GIVEN;
    free(preset->parent);
    preset->parent = forks ? realpath(request->source, NULL) : NULL;
    preset->first_schedule = forks ? request_fingerprint(request) : 0;
    preset->first_tick = preset->last_edit = 0;
    return preset->parent || !forks || error_no_memory(error);
}

bool run_source_check_stop(const RunSource *run_source, const Request *request, Error *error)
{
    uint64_t stop = preset_headless_stop(&run_source->preset);
    if (request->on_screen || run_source->now == NOT_GIVEN || run_source->now <= stop)
        return true;
    return error_input(
        error, "%s is already at tick %" PRIu64 ", past the stop at %" PRIu64 " (see --ticks)",
        request->source, run_source->now, stop);
}

Sim *run_source_start(RunSource *run_source, const Request *request, Error *error)
{
    Preset *preset = &run_source->preset;
    bool choosing = !preset->has_seed;
    if (choosing)
        preset->seed = preset_fresh_seed();
    preset->has_seed = true;
    Sim *sim =
        sim_resume(preset, run_source->checkpoint.state.data ? &run_source->checkpoint : NULL,
                   &request->hardware, error);
    if (sim && choosing && !request->on_screen)
        request_notify(request, "seed %" PRIu64, preset->seed);
    return sim;
}

void run_source_free(RunSource *run_source)
{
    preset_free(&run_source->preset);
    checkpoint_free(&run_source->checkpoint);
}
