#include "store/preset_compare.h"

#include "sim/stats_format.h"

#include <inttypes.h>

bool preset_same_start(const Preset *recorded, const Preset *wanted, Error *error)
{
    const World *world = recorded->world;
    if (world != wanted->world)
        return error_input(error, "its world is %s, not %s", world->name, wanted->world->name);
    if (recorded->seed != wanted->seed)
        return error_input(error, "its seed is %" PRIu64 ", not %" PRIu64, recorded->seed,
                           wanted->seed);
    for (const Param *param = world->params.row; param < world->params.row + world->params.count;
         param++) {
        double value = recorded->params.value[param->index];
        double other = wanted->params.value[param->index];
        if (value != other)
            return error_input(error, "its %s starts at %s, not %s", param->name,
                               param_format(param, value).text, param_format(param, other).text);
    }
    return true;
}

/* Goes through the edits that have shaped a state: those before its tick, and its own tick's first
 * `strokes` strokes of paint. */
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
        if (edit->tick == past->tick && edit->kind == EDIT_PAINT && past->strokes > 0) {
            past->strokes--;
            return edit;
        }
    }
    return NULL;
}

/* Returns true, with the first edits that differ, if the two pasts do. Either edit may be NULL. */
static bool find_difference(const Preset *recorded, const Preset *wanted, uint64_t tick,
                            uint64_t strokes, const Edit **old, const Edit **new)
{
    PastEdits first = {&recorded->schedule, tick, strokes};
    PastEdits second = {&wanted->schedule, tick, strokes};
    do {
        *old = next_edit(&first);
        *new = next_edit(&second);
    } while (*old && *new &&edit_is_same(*old, *new));
    return *old || *new;
}

bool preset_same_run(const Preset *recorded, const Preset *wanted, Error *error)
{
    const Edit *old = NULL;
    const Edit *new = NULL;
    if (!preset_same_start(recorded, wanted, error))
        return false;
    if (find_difference(recorded, wanted, NOT_GIVEN, 0, &old, &new))
        return error_input(error, "its schedule differs at tick %" PRIu64,
                           MIN(old ? old->tick : NOT_GIVEN, new ? new->tick : NOT_GIVEN));
    if (preset_headless_stop(recorded) != preset_headless_stop(wanted))
        return error_input(error, "it stops at tick %" PRIu64 ", not %" PRIu64,
                           preset_headless_stop(recorded), preset_headless_stop(wanted));
    RowInterval a = stats_row_interval(recorded);
    RowInterval b = stats_row_interval(wanted);
    return (a.every == b.every && a.first == b.first && a.with_first == b.with_first &&
            recorded->hash == wanted->hash) ||
           error_input(error, "it has another every, hash or first_tick");
}

static bool refuse_entry(const Preset *preset, const Preset *recorded, const Edit *old,
                         const Edit *new, Error *error)
{
    const World *world = preset->world;
    bool is_added = new && !schedule_has(&recorded->schedule, new);
    bool is_changed = old && new && old->tick == new->tick && old->kind == new->kind &&
                      old->param == new->param &&is_added && !schedule_has(&preset->schedule, old);
    if (is_changed)
        error_input(
            error, "'%s' under [tick %" PRIu64 "] is not what the run had (change it back to '%s')",
            edit_format(new, world).text, new->tick, edit_format(old, world).text);
    else if (is_added || !old)
        error_input(error,
                    "the run went past tick %" PRIu64 " without '%s' (delete that line; --set "
                    "makes a change from the present tick on)",
                    new->tick, edit_format(new, world).text);
    else
        return error_input(error,
                           "%s: the run had '%s' under [tick %" PRIu64
                           "], which is now missing or out of order (put it back)",
                           preset->name, edit_format(old, world).text, old->tick);
    return error_at(error, "%s:%d", preset->name, new->place);
}

bool preset_leads_to(const Preset *preset, const Checkpoint *checkpoint, Error *error)
{
    const Preset *recorded = &checkpoint->preset;
    Error cause;
    if (!preset_same_start(recorded, preset, &cause))
        return error_input(error, "%s does not go with %s: %.300s (change that back in %s)",
                           recorded->name, preset->name, cause.text, preset->name);
    const Edit *old = NULL;
    const Edit *new = NULL;
    return !find_difference(recorded, preset, checkpoint->tick, checkpoint->strokes, &old, &new) ||
           refuse_entry(preset, recorded, old, new, error);
}
