#include "store/run_source.h"

#include "config/catalogue.h"
#include "store/preset_compare.h"
#include "store/replay.h"

#include <inttypes.h>
#include <stdlib.h>

SourceKind source_kind(const char *name)
{
    if (catalogue_find(name))
        return SOURCE_PRESET;
    return path_is_folder(name)  ? SOURCE_FOLDER
           : checkpoint_is(name) ? SOURCE_CHECKPOINT
                                 : SOURCE_PRESET;
}

typedef enum { CHECKPOINT_USABLE, CHECKPOINT_SKIPPED, CHECKPOINT_FATAL } CheckpointStatus;

/* A run may append to stats.csv only if the file begins with the bytes that the checkpoint hashed,
 * and the settings that shape its rows are unchanged. */
static CheckpointStatus check_stats(const Directory *folder, const Preset *preset,
                                    const Checkpoint *checkpoint, Error *error)
{
    const Preset *saved = &checkpoint->preset;
    if (preset->every != saved->every || preset->hash != saved->hash ||
        preset->first_tick != saved->first_tick) {
        error_input(error,
                    "%s: every, hash and first_tick cannot change once there are statistics (put "
                    "them back, and fork the run)",
                    preset->name);
        return CHECKPOINT_FATAL;
    }
    StatsPrefix prefix = {checkpoint->stats_bytes};
    if (!stats_hash_prefix(folder, &prefix, error))
        return error->status == STATUS_FAILED ? CHECKPOINT_FATAL : CHECKPOINT_SKIPPED;
    if (prefix.hash == checkpoint->stats_hash)
        return CHECKPOINT_USABLE;
    error_input(error, "%s has been edited (move it away, and it will be recomputed)",
                directory_path(folder, STATS_FILE).text);
    return CHECKPOINT_FATAL;
}

/* A damaged checkpoint is skipped, since an earlier one leads to the same results. An I/O error, a
 * sign of an edit or a newer format is fatal, because continuing would overwrite data. */
static CheckpointStatus try_checkpoint(RunSource *source, const Directory *folder, const char *name,
                                       bool resumes, Error *error)
{
    Checkpoint *checkpoint = &source->checkpoint;
    if (!checkpoint_read(checkpoint, folder, name, error))
        return error->status == STATUS_FAILED || checkpoint_is_newer(folder, name)
                   ? CHECKPOINT_FATAL
                   : CHECKPOINT_SKIPPED;
    CheckpointStatus status = !preset_matches_checkpoint(&source->preset, checkpoint, error)
                                  ? CHECKPOINT_FATAL
                              : resumes ? check_stats(folder, &source->preset, checkpoint, error)
                                        : CHECKPOINT_USABLE;
    if (status != CHECKPOINT_USABLE)
        checkpoint_free(checkpoint);
    return status;
}

static bool load_newest(RunSource *source, const Request *request,
                        const CheckpointStore *checkpoints, uint64_t latest, bool resumes,
                        Error *error)
{
    int skipped = 0;
    for (size_t i = checkpoints->count; i-- > 0;) {
        if (checkpoints->item[i].tick > latest)
            continue;
        CheckpointStatus status =
            try_checkpoint(source, checkpoints->folder,
                           checkpoint_store_name(checkpoints->item[i].tick).text, resumes, error);
        if (status == CHECKPOINT_FATAL)
            return false;
        if (status == CHECKPOINT_USABLE)
            break;
        if (skipped++ == 0)
            request_notify(request, "%s", error->text);
    }
    if (skipped)
        request_notify(request, "passed over %d checkpoint%s, and fell back to tick %" PRIu64,
                       skipped, skipped == 1 ? "" : "s", source->checkpoint.tick);
    return true;
}

bool run_source_load_to_resume(RunSource *source, const Request *request, const Folder *folder,
                               Error *error)
{
    *source = (RunSource){0};
    if (!folder_read_preset(&folder->directory, &source->preset, error) ||
        !load_newest(source, request, &folder->checkpoints, NOT_GIVEN, true, error) ||
        !stats_check_file(&folder->directory, &source->preset, &source->recorded, error))
        return false;
    source->now =
        MAX(checkpoint_store_newest_tick(&folder->checkpoints), source->recorded.last_tick);
    return true;
}

/* A finished run of a sweep keeps no checkpoint, but may start from the sweep's start.ckpt. */
static void load_start_of_sweep(RunSource *source, const Directory *folder, uint64_t latest)
{
    uint64_t first = source->preset.first_tick;
    if (!source->checkpoint.state.data && first > 0 && first <= latest &&
        folder_is_in_sweep(folder->path.text))
        try_checkpoint(source, folder, "../../" SWEEP_CHECKPOINT_FILE, false, &(Error){0});
}

/* The folder is used at the tick of its checkpoint, not of its last row, if a job is still writing
 * to it or if `latest` is before its end. */
bool run_source_load_folder(RunSource *source, const Request *request, const Directory *folder,
                            uint64_t latest, Error *error)
{
    *source = (RunSource){0};
    CheckpointStore checkpoints = {0};
    bool here = false;
    if (!folder_is_locked(folder, &source->writer, &here))
        source->writer = (Error){0};
    bool loaded = folder_read_preset(folder, &source->preset, error) &&
                  checkpoint_store_open(&checkpoints, folder, error) &&
                  load_newest(source, request, &checkpoints, latest, false, error);
    if (loaded) {
        load_start_of_sweep(source, folder, latest);
        uint64_t end = MAX(checkpoint_store_newest_tick(&checkpoints),
                           stats_last_row(folder, source->preset.world, NOT_GIVEN).tick);
        bool uses_end = !*source->writer.text && end <= latest;
        source->now = MAX(uses_end ? end : 0, source->checkpoint.tick);
    }
    checkpoint_store_close(&checkpoints);
    return loaded;
}

bool run_source_load(RunSource *source, const Request *request, uint64_t latest, Error *error)
{
    *source = (RunSource){.now = NOT_GIVEN};
    const char *name = request->source;
    SourceKind kind = source_kind(name);
    if (kind == SOURCE_PRESET) {
        if (catalogue_find(name) && path_exists(name) &&
            !(request->out && path_is_same(name, request->out)))
            request_notify(request, "using the built-in preset %s; write ./%s for the path", name,
                           name);
        if (catalogue_find(name) && path_exists(catalogue_own_path(name).text))
            request_notify(request, "using the built-in preset %s; rename %s to use your own", name,
                           catalogue_own_path(name).text);
        return catalogue_load(&source->preset, name, error);
    }
    if (kind == SOURCE_CHECKPOINT) {
        if (!checkpoint_read(&source->checkpoint, &working_directory, name, error))
            return false;
        source->now = source->checkpoint.tick;
        return preset_copy(&source->preset, &source->checkpoint.preset, error);
    }
    Directory folder;
    bool loaded = folder_open(&folder, name, error) &&
                  run_source_load_folder(source, request, &folder, latest, error);
    directory_close(&folder);
    return loaded;
}

void run_source_notify_tick(const RunSource *source, const Request *request)
{
    uint64_t saved = source->checkpoint.tick;
    bool has_checkpoint = source->checkpoint.state.data != NULL;
    if (source->now == NOT_GIVEN)
        return;
    if (*source->writer.text)
        request_notify(
            request, "%s, so this uses tick %" PRIu64 ", %s%s", source->writer.text, saved,
            has_checkpoint ? "its newest checkpoint" : "as it has no checkpoint yet",
            folder_is_in_sweep(request->source) ? "" : " (SIGUSR1 makes the job save one)");
    else if (saved < source->now)
        request_notify(request,
                       "using tick %" PRIu64 ", the end of %s, replayed from tick %" PRIu64,
                       source->now, request->source, saved);
    else if (!has_checkpoint)
        request_notify(request, "using tick 0, since %s has recorded nothing later",
                       request->source);
}

static bool replay(Sim *sim, uint64_t stop, const Request *request, Error *error)
{
    BatchTimer timer = batch_timer_start(REPLAY_BATCH_SECONDS);
    return replay_to(sim, stop, stop, request, &timer, error);
}

/* A checkpoint validates run.ini only up to its own tick, so the replay must match the last
 * recorded row. If that row may predate an edit at its own tick, the previous row is used. */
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

/* The replay reads run.ini again, because source->preset already includes the request's edits. */
bool run_source_catch_up(RunSource *source, const Request *request, uint64_t tick, Error *error)
{
    Checkpoint *checkpoint = &source->checkpoint;
    if (source->now == NOT_GIVEN || checkpoint->tick >= tick ||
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
    bool copied = state && state_copy(&checkpoint->state, state, state->rows, error) &&
                  (!sim->ancestry || ancestry_save(sim->ancestry, &checkpoint->labels, error));
    checkpoint->tick = copied ? sim->tick : 0;
    checkpoint->strokes = copied ? sim->strokes : 0;
    sim_close(sim);
    directory_close(&folder);
    return copied;
}

bool run_source_set_parent(RunSource *source, const Request *request, Error *error)
{
    Preset *preset = &source->preset;
    bool forks = source->now != NOT_GIVEN;
    free(preset->parent);
    preset->parent = forks ? realpath(request->source, NULL) : NULL;
    preset->first_schedule = forks ? request_fingerprint(request) : 0;
    preset->first_tick = preset->last_edit = 0;
    if (forks && !request->until) /* it may hold already, which would end the fork at once */
        preset->until = (Condition){0};
    return preset->parent || !forks || error_no_memory(error);
}

bool run_source_check_stop(const RunSource *source, const Request *request, Error *error)
{
    uint64_t stop = preset_headless_stop(&source->preset);
    if (request->on_screen || source->now == NOT_GIVEN || source->now <= stop)
        return true;
    return error_input(
        error, "%s is already at tick %" PRIu64 ", past the stop at %" PRIu64 " (see --ticks)",
        request->source, source->now, stop);
}

bool run_source_choose_seed(RunSource *source)
{
    Preset *preset = &source->preset;
    bool needs_seed = !preset->has_seed;
    if (needs_seed)
        preset->seed = preset_fresh_seed();
    preset->has_seed = true;
    return needs_seed;
}

void run_source_notify_seed(const RunSource *source, const Request *request)
{
    const Preset *preset = &source->preset;
    request_notify(request, "seed %" PRIu64, preset->seed);
}

Sim *run_source_start(RunSource *source, const Request *request, Error *error)
{
    Preset *preset = &source->preset;
    bool needs_seed = run_source_choose_seed(source);
    Sim *sim = sim_resume(preset, source->checkpoint.state.data ? &source->checkpoint : NULL,
                          &request->hardware, error);
    if (sim && needs_seed && !request->on_screen)
        run_source_notify_seed(source, request);
    return sim;
}

void run_source_free(RunSource *source)
{
    preset_free(&source->preset);
    checkpoint_free(&source->checkpoint);
}
