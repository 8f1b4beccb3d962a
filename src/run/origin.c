#include "run/origin.h"

#include "run/catalogue.h"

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

static bool has_same_past(const Preset *preset, const Checkpoint *checkpoint, Error *error)
{
    if (!preset_same_start(&checkpoint->preset, preset, error))
        return false;
    if (schedule_fingerprint(&preset->schedule, checkpoint->tick) !=
        schedule_fingerprint(&checkpoint->preset.schedule, checkpoint->tick))
        return error_input(error, "its schedule so far differs");
    return true;
}

typedef enum { CHECKPOINT_TAKEN, CHECKPOINT_PASSED_OVER, CHECKPOINT_REFUSED } Verdict;

/* To be written on, stats.csv must begin just as the checkpoint saw it, and go on in the same form.
 */
static Verdict judge_stats(const char *folder, const Preset *preset, const Checkpoint *checkpoint,
                           Error *error)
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
    StatsHash progress = {0};
    uint64_t hash = 0;
    bool read = stats_hash_to(&progress, folder, checkpoint->stats_bytes, &hash, error);
    stats_hash_free(&progress);
    if (!read)
        return error->status == STATUS_FAILED ? CHECKPOINT_REFUSED : CHECKPOINT_PASSED_OVER;
    if (hash == checkpoint->stats_hash)
        return CHECKPOINT_TAKEN;
    error_input(error,
                "%s/stats.csv has been edited (move it away, and it will be worked out again)",
                folder);
    return CHECKPOINT_REFUSED;
}

/* Damage is passed over, since an earlier state leads to the same results. A file that cannot be
 * read just now, or a sign of an edit or of a newer program, is not: to go on would overwrite
 * something. */
static Verdict try_checkpoint(Origin *origin, const char *path, const char *resumed, Error *error)
{
    Checkpoint *checkpoint = &origin->checkpoint;
    if (!checkpoint_read(checkpoint, path, error))
        return error->status == STATUS_FAILED || checkpoint_is_newer(path) ? CHECKPOINT_REFUSED
                                                                           : CHECKPOINT_PASSED_OVER;
    if (!has_same_past(&origin->preset, checkpoint, error)) {
        error_at(error, "%s does not go with %s", path, origin->preset.name);
        return CHECKPOINT_REFUSED;
    }
    Verdict verdict =
        resumed ? judge_stats(resumed, &origin->preset, checkpoint, error) : CHECKPOINT_TAKEN;
    if (verdict != CHECKPOINT_TAKEN)
        checkpoint_free(checkpoint);
    return verdict;
}

static bool load_newest(Origin *origin, const Request *request, const Shelf *shelf, uint64_t latest,
                        const char *resumed, Error *error)
{

    int passed_over = 0;
    for (size_t i = shelf->count; i-- > 0;) {
        if (shelf->item[i].tick > latest)
            continue;
        Verdict verdict =
            try_checkpoint(origin, shelf_path(shelf, shelf->item[i].tick).text, resumed, error);
        if (verdict == CHECKPOINT_REFUSED)
            return false;
        if (verdict == CHECKPOINT_TAKEN)
            break;
        if (passed_over++ == 0)
            request_tell(request, "%s", error->text);
    }
    origin->now =
        resumed && shelf->count ? shelf->item[shelf->count - 1].tick : origin->checkpoint.tick;
    if (passed_over)
        request_tell(request, "passed over %d checkpoint%s, and fell back to tick %" PRIu64,
                     passed_over, passed_over == 1 ? "" : "s", origin->checkpoint.tick);
    return true;
}

bool origin_load_to_resume(Origin *origin, const Request *request, const Folder *folder,
                           Error *error)
{
    *origin = (Origin){0};
    return folder_read_preset(folder->path.text, &origin->preset, error) &&
           load_newest(origin, request, &folder->shelf, NOT_GIVEN, folder->path.text, error);
}

bool origin_load_folder(Origin *origin, const Request *request, uint64_t latest, Error *error)
{
    *origin = (Origin){0};
    const char *source = request->source;
    Shelf shelf = {0};
    bool loaded = folder_read_preset(source, &origin->preset, error) &&
                  shelf_open(&shelf, source, error) &&
                  load_newest(origin, request, &shelf, latest, NULL, error);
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
        if (!checkpoint_read(&origin->checkpoint, source, error))
            return false;
        origin->now = origin->checkpoint.tick;
        return preset_copy(&origin->preset, &origin->checkpoint.preset, error);
    }
    return origin_load_folder(origin, request, latest, error);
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
