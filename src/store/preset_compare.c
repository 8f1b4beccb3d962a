#include "store/preset_compare.h"

#include "sim/stats_format.h"

#include <inttypes.h>

bool preset_same_start(const Preset *recorded, const Preset *wanted, Error *error)
{
    const World *world = world_base(recorded->world);
    if (world != world_base(wanted->world) && strcmp(world->name, wanted->world->name) == 0)
        return error_input(error, "the source of %s has changed since", world->name);
    if (world != world_base(wanted->world))
        return error_input(error, "its world is %s, not %s", world->name, wanted->world->name);
    if (recorded->seed != wanted->seed)
        return error_input(error, "its seed is %" PRIu64 ", not %" PRIu64, recorded->seed,
                           wanted->seed);
    EACH_ROW (param, world->params) {
        double value = recorded->params.value[param->index];
        double other = wanted->params.value[param->index];
        if (value != other)
            return error_input(error, "its %s starts at %s, not %s", param->name,
                               param_format(param, value).text, param_format(param, other).text);
    }
    return true;
}

/* Iterates over the edits already applied to a state at `tick`: all effective edits of earlier
 * ticks, and the first `strokes` paint strokes of that tick. */
typedef struct {
    const Schedule *schedule;
    uint64_t tick, strokes;
    size_t next;
} PastEdits;

static const Edit *next_edit(PastEdits *past)
{
    while (past->next < past->schedule->count) {
        size_t position = past->next++;
        const Edit *edit = &past->schedule->edit[position];
        if (edit->tick < past->tick && !schedule_overrider(past->schedule, position))
            return edit;
        if (edit->tick == past->tick && edit_is_stroke(edit) && past->strokes > 0) {
            past->strokes--;
            return edit;
        }
    }
    return NULL;
}

/* Returns whether the past edits differ, and the first differing pair (either may be NULL). */
static bool find_difference(const Preset *recorded, const Preset *wanted, uint64_t tick,
                            uint64_t strokes, const Edit **old_edit, const Edit **new_edit)
{
    PastEdits first = {&recorded->schedule, tick, strokes};
    PastEdits second = {&wanted->schedule, tick, strokes};
    do {
        *old_edit = next_edit(&first);
        *new_edit = next_edit(&second);
    } while (*old_edit && *new_edit && edit_is_same(*old_edit, *new_edit));
    return *old_edit || *new_edit;
}

bool preset_same_run(const Preset *recorded, const Preset *wanted, Error *error)
{
    const Edit *old_edit = NULL;
    const Edit *new_edit = NULL;
    if (!preset_same_start(recorded, wanted, error))
        return false;
    if (find_difference(recorded, wanted, NOT_GIVEN, 0, &old_edit, &new_edit))
        return error_input(
            error, "its schedule differs at tick %" PRIu64,
            MIN(old_edit ? old_edit->tick : NOT_GIVEN, new_edit ? new_edit->tick : NOT_GIVEN));
    if (preset_headless_stop(recorded) != preset_headless_stop(wanted))
        return error_input(error, "it stops at tick %" PRIu64 ", not %" PRIu64,
                           preset_headless_stop(recorded), preset_headless_stop(wanted));
    if (strcmp(recorded->until.text, wanted->until.text) != 0)
        return error_input(error, "it has another until");
    if (recorded->world != wanted->world)
        return error_input(error, "it has other strains");
    RowInterval a = stats_row_interval(recorded);
    RowInterval b = stats_row_interval(wanted);
    return (a.every == b.every && a.first == b.first && a.with_first == b.with_first &&
            recorded->hash == wanted->hash) ||
           error_input(error, "its every, hash or first_tick setting differs");
}

static bool report_difference(const Preset *preset, const Preset *recorded, const Edit *old_edit,
                              const Edit *new_edit, Error *error)
{
    const World *world = preset->world;
    bool is_added = new_edit && !schedule_has(&recorded->schedule, new_edit);
    bool is_changed = old_edit && new_edit && old_edit->tick == new_edit->tick &&
                      old_edit->kind == new_edit->kind && old_edit->param == new_edit->param &&
                      is_added && !schedule_has(&preset->schedule, old_edit);
    if (is_changed)
        error_input(
            error, "'%s' under [tick %" PRIu64 "] is not what the run had (change it back to '%s')",
            edit_format(new_edit, world).text, new_edit->tick, edit_format(old_edit, world).text);
    else if (is_added || !old_edit)
        error_input(error,
                    "the run went past tick %" PRIu64 " without '%s' (delete that line; --set "
                    "makes a change from the present tick on)",
                    new_edit->tick, edit_format(new_edit, world).text);
    else
        return error_input(error,
                           "%s: the run had '%s' under [tick %" PRIu64
                           "], which is now missing or out of order (put it back)",
                           preset->name, edit_format(old_edit, world).text, old_edit->tick);
    return error_at(error, "%s:%d", preset->name, new_edit->line);
}

bool preset_matches_checkpoint(const Preset *preset, const Checkpoint *checkpoint, Error *error)
{
    const Preset *recorded = &checkpoint->preset;
    Error cause;
    if (!preset_same_start(recorded, preset, &cause))
        return error_input(error, "%s does not match %s: %.300s (change that back in %s)",
                           recorded->name, preset->name, cause.text, preset->name);
    const Edit *old_edit = NULL;
    const Edit *new_edit = NULL;
    return !find_difference(recorded, preset, checkpoint->tick, checkpoint->strokes, &old_edit,
                            &new_edit) ||
           report_difference(preset, recorded, old_edit, new_edit, error);
}
