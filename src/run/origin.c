#include "run/origin.h"

#include "core/machine.h"
#include "run/catalogue.h"
#include "run/interrupt.h"
#include "run/pacer.h"
#include "run/preset_compare.h"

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

typedef enum { CHECKPOINT_TAKEN, CHECKPOINT_PASSED_OVER, CHECKPOINT_REFUSED } Verdict;

/* To be written on, stats.csv must begin just as the checkpoint saw it, and go on in the same form.
 */
static Verdict judge_stats(const Directory *folder, const Preset *preset,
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
static Verdict try_checkpoint(Origin *origin, const Directory *folder, const char *name,
                              bool resumes, Error *error)
{
    Checkpoint *checkpoint = &origin->checkpoint;
    if (!checkpoint_read(checkpoint, folder, name, error))
        return error->status == STATUS_FAILED || checkpoint_is_newer(folder, name)
                   ? CHECKPOINT_REFUSED
                   : CHECKPOINT_PASSED_OVER;
    Verdict verdict = !preset_leads_to(&origin->preset, checkpoint, error) ? CHECKPOINT_REFUSED
                      : resumes ? judge_stats(folder, &origin->preset, checkpoint, error)
                                : CHECKPOINT_TAKEN;
    if (verdict != CHECKPOINT_TAKEN)
        checkpoint_free(checkpoint);
    return verdict;
}

static bool load_newest(Origin *origin, const Request *request, const Shelf *shelf, uint64_t latest,
                        bool resumes, Error *error)
{
    int passed_over = 0;
    for (size_t i = shelf->count; i-- > 0;) {
        if (shelf->item[i].tick > latest)
            continue;
        Verdict verdict = try_checkpoint(origin, shelf->folder,
                                         shelf_name(shelf->item[i].tick).text, resumes, error);
        if (verdict == CHECKPOINT_REFUSED)
            return false;
        if (verdict == CHECKPOINT_TAKEN)
            break;
        if (passed_over++ == 0)
            request_tell(request, "%s", error->text);
    }
    if (passed_over)
        request_tell(request, "passed over %d checkpoint%s, and fell back to tick %" PRIu64,
                     passed_over, passed_over == 1 ? "" : "s", origin->checkpoint.tick);
    return true;
}

static uint64_t newest_tick(const Shelf *shelf)
{
    return shelf->count ? shelf->item[shelf->count - 1].tick : 0;
}

bool origin_load_to_resume(Origin *origin, const Request *request, const Folder *folder,
                           Error *error)
{
    *origin = (Origin){0};
    if (!folder_read_preset(&folder->directory, &origin->preset, error) ||
        !load_newest(origin, request, &folder->shelf, NOT_GIVEN, true, error) ||
        !stats_check_record(&folder->directory, &origin->preset, &origin->recorded, error))
        return false;
    origin->now = MAX(newest_tick(&folder->shelf), origin->recorded.last_tick);
    return true;
}

/* A finished run of a sweep has no checkpoint of its own, but may share the sweep's first one. */
static void load_start_of_sweep(Origin *origin, const Directory *folder, uint64_t latest)
{
    uint64_t first = origin->preset.first_tick;
    if (!origin->checkpoint.state.data && first > 0 && first <= latest &&
        folder_is_in_sweep(folder->path.text))
        try_checkpoint(origin, folder, "../../" SWEEP_CHECKPOINT_FILE, false, &(Error){0});
}

/* A running job has no end to catch up with, so it is taken at its checkpoint. So is an earlier
 * moment of any run. */
bool origin_load_folder(Origin *origin, const Request *request, const Directory *folder,
                        uint64_t latest, Error *error)
{
    *origin = (Origin){0};
    Shelf shelf = {0};
    bool here = false;
    if (!folder_is_alive(folder, &origin->writer, &here))
        origin->writer = (Error){0};
    bool loaded = folder_read_preset(folder, &origin->preset, error) &&
                  shelf_open(&shelf, folder, error) &&
                  load_newest(origin, request, &shelf, latest, false, error);
    if (loaded) {
        load_start_of_sweep(origin, folder, latest);
        uint64_t end =
            MAX(newest_tick(&shelf), stats_last_row(folder, origin->preset.world, NOT_GIVEN).tick);
        bool takes_end = !*origin->writer.text && end <= latest;
        origin->now = MAX(takes_end ? end : 0, origin->checkpoint.tick);
    }
    shelf_close(&shelf);
    return loaded;
}

bool origin_load(Origin *origin, const Request *request, uint64_t latest, Error *error)
{
    *origin = (Origin){.now = NOT_GIVEN};
    const char *source = request->source;
    SourceKind kind = source_kind(source);
    if (kind == SOURCE_PRESET) {
        if (catalogue_find(source) && path_exists(source) &&
            !(request->out && path_is_same(source, request->out)))
            request_tell(request, "using the built-in preset %s; write ./%s for the path", source,
                         source);
        if (catalogue_find(source) && path_exists(catalogue_own_path(source).text))
            request_tell(request, "using the built-in preset %s; rename %s to use your own", source,
                         catalogue_own_path(source).text);
        return catalogue_load(&origin->preset, source, error);
    }
    if (kind == SOURCE_CHECKPOINT) {
        if (!checkpoint_read(&origin->checkpoint, &working_directory, source, error))
            return false;
        origin->now = origin->checkpoint.tick;
        return preset_copy(&origin->preset, &origin->checkpoint.preset, error);
    }
    Directory folder;
    bool loaded = folder_open(&folder, source, error) &&
                  origin_load_folder(origin, request, &folder, latest, error);
    directory_close(&folder);
    return loaded;
}

void origin_tell_tick(const Origin *origin, const Request *request)
{
    uint64_t saved = origin->checkpoint.tick;
    bool has_checkpoint = origin->checkpoint.state.data != NULL;
    if (origin->now == NOT_GIVEN)
        return;
    if (*origin->writer.text)
        request_tell(request, "%s, so this uses tick %" PRIu64 ", %s%s", origin->writer.text, saved,
                     has_checkpoint ? "its newest checkpoint" : "as it has no checkpoint yet",
                     folder_is_in_sweep(request->source) ? ""
                                                         : " (SIGUSR1 makes the job save one)");
    else if (saved < origin->now)
        request_tell(request, "using tick %" PRIu64 ", the end of %s, replayed from tick %" PRIu64,
                     origin->now, request->source, saved);
    else if (!has_checkpoint)
        request_tell(request, "using tick 0, since %s has recorded nothing later", request->source);
}

static bool replay(Sim *sim, uint64_t stop, const Request *request, Error *error)
{
    const double batch_seconds = 0.1;
    for (Pacer pacer = pacer_start(batch_seconds); sim->tick < stop && !sim->ended;) {
        double began = machine_seconds();
        uint64_t before = sim->tick;
        if (!interrupt_check(error) || !sim_advance(sim, MIN(pacer.batch, stop - before), error))
            return false;
        pacer_note(&pacer, sim->tick - before, began);
        if (request->show_progress)
            request->show_progress(sim->tick, stop, pacer.rate);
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
bool origin_catch_up(Origin *origin, const Request *request, uint64_t tick, Error *error)
{
    Checkpoint *checkpoint = &origin->checkpoint;
    if (origin->now == NOT_GIVEN || checkpoint->tick >= tick ||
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

bool origin_set_parent(Origin *origin, const Request *request, Error *error)
{
    Preset *preset = &origin->preset;
    bool forks = origin->now != NOT_GIVEN;
    free(preset->parent);
    preset->parent = forks ? realpath(request->source, NULL) : NULL;
    preset->first_schedule = forks ? request_fingerprint(request) : 0;
    preset->first_tick = preset->last_edit = 0;
    return preset->parent || !forks || error_no_memory(error);
}

bool origin_check_stop(const Origin *origin, const Request *request, Error *error)
{
    uint64_t stop = preset_headless_stop(&origin->preset);
    if (request->on_screen || origin->now == NOT_GIVEN || origin->now <= stop)
        return true;
    return error_input(
        error, "%s is already at tick %" PRIu64 ", past the stop at %" PRIu64 " (see --ticks)",
        request->source, origin->now, stop);
}

Sim *origin_start(Origin *origin, const Request *request, Error *error)
{
    Preset *preset = &origin->preset;
    bool choosing = !preset->has_seed;
    if (choosing)
        preset->seed = preset_fresh_seed();
    preset->has_seed = true;
    Sim *sim = sim_resume(preset, origin->checkpoint.state.data ? &origin->checkpoint : NULL,
                          &request->hardware, error);
    if (sim && choosing && !request->on_screen)
        request_tell(request, "seed %" PRIu64, preset->seed);
    return sim;
}

void origin_free(Origin *origin)
{
    preset_free(&origin->preset);
    checkpoint_free(&origin->checkpoint);
}
