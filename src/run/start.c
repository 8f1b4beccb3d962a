#include "run/start.h"

#include "run/origin.h"

#include <inttypes.h>
#include <stdlib.h>

static bool has_same_rows(const Preset *recorded, const Request *request, Error *error)
{
    if (request->every != NOT_GIVEN && request->every != stats_cadence(recorded).every)
        return error_input(error, "it has a row every %" PRIu64 " ticks, not every %" PRIu64,
                           stats_cadence(recorded).every, request->every);
    return !request->hash || recorded->hash || error_input(error, "it was started without --hash");
}

/* What a run.ini says of its own folder does not pass to a run that is made from it. */
static bool set_parent(Origin *origin, const char *source, Error *error)
{
    Preset *preset = &origin->preset;
    free(preset->parent);
    preset->parent = origin->now == NOT_GIVEN ? NULL : realpath(source, NULL);
    preset->first_tick = preset->first_schedule = 0;
    return preset->parent || origin->now == NOT_GIVEN || error_no_memory(error);
}

/* Would the request, given an empty folder, have started the run that this one holds? */
static bool has_same_start(const Preset *recorded, const Request *request, Origin *wanted,
                           Error *error)
{
    if (wanted->now != NOT_GIVEN && source_kind(request->source) == SOURCE_FOLDER)
        wanted->now = recorded->first_tick; /* the parent may have gone on since */
    if (!request_apply(request, &wanted->preset, wanted->now, error))
        return false;
    if (!wanted->preset.has_seed)
        wanted->preset.seed = recorded->seed;

    bool same = preset_same_start(recorded, &wanted->preset, error) &&
                has_same_rows(recorded, request, error);
    if (same && recorded->first_tick != (wanted->now == NOT_GIVEN ? 0 : wanted->now))
        same = error_input(error, "it began at tick %" PRIu64, recorded->first_tick);
    if (same &&
        recorded->first_schedule != schedule_fingerprint(&wanted->preset.schedule, NOT_GIVEN))
        same = error_input(error, "it began with another schedule or seed");
    return same ||
           error_at(
               error,
               "%s holds a different run (use another --out, or 'ecotone run %s' to go on with it)",
               request->out, request->out);
}

/* For `run PRESET --out DIR` again: only the stop may differ. */
static bool take_same_command(Origin *saved, const Request *request, Error *error)
{
    Origin wanted;
    bool same = origin_load(&wanted, request, 0, error) &&
                has_same_start(&saved->preset, request, &wanted, error);
    saved->preset.ticks = wanted.preset.ticks;
    saved->preset.generations = wanted.preset.generations;
    origin_free(&wanted);
    return same;
}

/* For `run DIR`, whose options edit the run. */
static bool take_edits(Origin *saved, const Request *request, Error *error)
{
    Request edits = *request;
    edits.every = NOT_GIVEN;
    if (request->has_seed && request->seed != preset_seed_at(&saved->preset, saved->now))
        return error_input(error, "%s has another seed (to reseed it, fork it with --out)",
                           request->source);
    if (!has_same_rows(&saved->preset, request, error))
        return error_at(error, "%s cannot change its statistics (fork it with --out)",
                        request->source);
    return request_apply(&edits, &saved->preset, saved->now, error);
}

static bool resume(Run *run, const Request *request, Folder *folder, bool is_source, Error *error)
{
    Origin saved;
    if (origin_load_to_resume(&saved, request, folder, error) &&
        (is_source ? take_edits : take_same_command)(&saved, request, error))
        run->sim = origin_start(&saved, request, error);
    uint64_t stats_bytes = saved.checkpoint.stats_bytes;
    origin_free(&saved);
    if (!run->sim ||
        (!request->on_screen && run->sim->tick > preset_headless_stop(&run->sim->preset))) {
        folder_release(folder);
        return run->sim != NULL;
    }
    if (run->sim->tick > 0)
        request_tell(request, "resuming %s from tick %" PRIu64, folder->path.text, run->sim->tick);
    return run_record_on(run, folder, stats_bytes, error);
}

/* The folder is made only once the run is known to start. */
static bool begin(Run *run, const Request *request, Error *error)
{
    Origin origin;
    if (origin_load(&origin, request, NOT_GIVEN, error) &&
        request_apply(request, &origin.preset, origin.now, error) &&
        set_parent(&origin, request->source, error))
        run->sim = origin_start(&origin, request, error);
    origin_free(&origin);
    if (!run->sim || !request->out)
        return run->sim != NULL;

    Folder *folder = folder_claim(request->out, error);
    if (folder && folder_holds_run(request->out)) {
        folder_release(folder);
        return error_input(error, "another process has just started a run in %s", request->out);
    }
    return folder && run_record_afresh(run, folder, error);
}

bool run_start(Run *run, const Request *request, Error *error)
{
    *run = (Run){.keeping = request->keeping};
    const char *source = request->source;
    bool is_source = source_kind(source) == SOURCE_FOLDER &&
                     (!request->out || path_is_same(source, request->out));
    const char *path = is_source ? source : request->out;
    if (!path || !folder_holds_run(path))
        return begin(run, request, error);
    Folder *folder = folder_claim(path, error);
    return folder && resume(run, request, folder, is_source, error);
}
