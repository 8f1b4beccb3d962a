#include "config/schedule.h"

#include <inttypes.h>
#include <stdlib.h>
#include <xxhash.h>

bool schedule_insert(Schedule *schedule, size_t position, Edit edit, Error *error)
{
    if (schedule->count == MAX_EDITS)
        return error_input(error, "a schedule may have at most %d entries", MAX_EDITS);
    if (schedule->count == schedule->capacity) {
        size_t capacity = 2 * schedule->capacity + 16;
        Edit *grown = reallocarray(schedule->edit, capacity, sizeof *grown);
        if (!grown)
            return error_no_memory(error);
        schedule->edit = grown;
        schedule->capacity = capacity;
    }
    Edit *slot = schedule->edit + position;
    memmove(slot + 1, slot, (schedule->count - position) * sizeof *slot);
    *slot = edit;
    slot->sequence = schedule->next_sequence++;
    schedule->count++;
    return true;
}

void schedule_remove(Schedule *schedule, size_t position)
{
    Edit *slot = schedule->edit + position;
    memmove(slot, slot + 1, (--schedule->count - position) * sizeof *slot);
}

size_t schedule_find(const Schedule *schedule, uint64_t tick)
{
    size_t first = 0;
    for (size_t end = schedule->count; first < end;) {
        size_t middle = first + (end - first) / 2;
        if (schedule->edit[middle].tick < tick)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

static int compare_edits(const void *first, const void *second)
{
    const Edit *a = first;
    const Edit *b = second;
    if (a->tick != b->tick)
        return a->tick < b->tick ? -1 : 1;
    if ((a->kind == EDIT_START) != (b->kind == EDIT_START))
        return a->kind == EDIT_START ? -1 : 1;
    return (a->sequence > b->sequence) - (a->sequence < b->sequence);
}

void schedule_sort(Schedule *schedule)
{
    if (schedule->count > 1)
        qsort(schedule->edit, schedule->count, sizeof *schedule->edit, compare_edits);
}

static const Edit *find_duplicate(const Schedule *schedule, size_t position, bool stop_at_stroke)
{
    const Edit *edit = &schedule->edit[position];
    const Edit *end = schedule->edit + schedule->count;
    for (const Edit *later = edit + 1;
         !edit_is_stroke(edit) && later < end && later->tick == edit->tick; later++) {
        if (edit_is_stroke(later) && stop_at_stroke)
            break;
        if (later->kind == edit->kind && later->param == edit->param)
            return later;
    }
    return NULL;
}

const Edit *schedule_overrider(const Schedule *schedule, size_t position)
{
    return find_duplicate(schedule, position, true);
}

static uint64_t hash_edit(const Edit *edit, uint64_t previous)
{
    uint64_t hash = XXH64(&edit->tick, sizeof edit->tick, previous);
    if (edit->kind == EDIT_RESEED)
        return XXH64(&edit->seed, sizeof edit->seed, hash);
    if (edit_has_file(edit))
        return XXH64(&edit->agents->hash, sizeof edit->agents->hash,
                     hash + (edit->kind == EDIT_START));
    if (edit->kind == EDIT_RAMP)
        return XXH64(edit->param->name, strlen(edit->param->name),
                     XXH64(&edit->ramp, sizeof edit->ramp, hash + edit->last_tick));
    if (edit->kind == EDIT_SET)
        return XXH64(edit->param->name, strlen(edit->param->name),
                     XXH64(&edit->value, sizeof edit->value, hash));
    const double numbers[] = {edit->stroke.brush, edit->stroke.x, edit->stroke.y,
                              edit->stroke.radius};
    return XXH64(numbers, sizeof numbers, hash);
}

uint64_t schedule_fingerprint(const Schedule *schedule, uint64_t end)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < schedule->count && schedule->edit[i].tick < end; i++) {
        if (!find_duplicate(schedule, i, false))
            hash = hash_edit(&schedule->edit[i], hash);
    }
    return hash;
}

bool edit_is_same(const Edit *a, const Edit *b)
{
    return a->tick == b->tick && a->kind == b->kind && hash_edit(a, 0) == hash_edit(b, 0);
}

size_t schedule_count_strokes(const Schedule *schedule, uint64_t tick)
{
    size_t count = 0;
    for (size_t i = 0; i < schedule->count && schedule->edit[i].tick <= tick; i++)
        count += edit_is_stroke(&schedule->edit[i]);
    return count;
}

bool schedule_has(const Schedule *schedule, const Edit *edit)
{
    for (size_t i = 0; i < schedule->count; i++) {
        if (edit_is_same(&schedule->edit[i], edit))
            return true;
    }
    return false;
}

void schedule_drop_at_start(Schedule *schedule, const Param *param)
{
    for (size_t i = schedule->count; i-- > 0;) {
        const Edit *edit = &schedule->edit[i];
        if (edit->tick == 0 && !edit_is_stroke(edit) && edit->param == param &&
            edit->line != LINE_COMMAND)
            schedule_remove(schedule, i);
    }
}

bool schedule_copy(Schedule *to, const Schedule *from, Error *error)
{
    *to = (Schedule){0};
    for (size_t i = 0; i < from->count; i++) {
        if (!schedule_insert(to, i, from->edit[i], error))
            return false;
    }
    return true;
}

void schedule_free(Schedule *schedule)
{
    free(schedule->edit);
    *schedule = (Schedule){0};
}

static bool parse_stroke(Stroke *stroke, const World *world, const char *text, Error *error)
{
    char brush[64];
    char x[64];
    char y[64];
    char radius[64];
    char extra = 0;
    if (sscanf(text, "%63s %63s %63s %63s %c", brush, x, y, radius, &extra) != 4)
        return error_input(error, "expected WHAT X Y RADIUS, as in '%s 10 10 3'",
                           world->brushes->names[0]);
    if (!text_to_choice(brush, world->brushes->names, "brush", &stroke->brush, error) ||
        !text_to_real(x, &stroke->x, error) || !text_to_real(y, &stroke->y, error) ||
        !text_to_real(radius, &stroke->radius, error))
        return false;
    if (stroke->radius < 0)
        return error_input(error, "the radius %s is below 0 (the nearest valid is 0)", radius);
    return true;
}

bool edit_parse_ticks(const char *text, uint64_t *tick, uint64_t *last_tick, Error *error)
{
    char first[128];
    snprintf(first, sizeof first, "%s", text);
    const char *last = text_split_range(first);
    *last_tick = 0;
    if (strchr(text, ':'))
        return error_input(error, "a ramp is KEY@FIRST..LAST=FROM..TO, with no colon");
    if (!text_to_count(text_trim(first), 0, MAX_TICK, tick, error) ||
        (last && !text_to_count(last, 0, MAX_TICK, last_tick, error)))
        return false;
    return !last || *last_tick > *tick ||
           error_input(error, "a ramp must end at a later tick than it starts, as in 10..20");
}

ShortText edit_format_ticks(uint64_t tick, uint64_t last_tick)
{
    return text_format(last_tick ? "%" PRIu64 "..%" PRIu64 : "%" PRIu64, tick, last_tick);
}

bool edit_parse_ramp(const Param *param, const char *text, double *from, double *to, Error *error)
{
    if (param->type != PARAM_REAL && param->type != PARAM_WHOLE)
        return error_input(error, "%s is not a number, so it cannot be ramped", param->name);
    char first[128];
    snprintf(first, sizeof first, "%s", text);
    const char *last = text_split_range(first);
    if (!last)
        return error_input(error, "%s: a ramp needs two values, FROM..TO, and not '%.80s'",
                           param->name, text);
    return param_parse(param, text_trim(first), from, error) && param_parse(param, last, to, error);
}

ShortText edit_format_ramp(double from, double to)
{
    return text_format("%s..%s", text_of_real(from).text, text_of_real(to).text);
}

bool edit_parse(Edit *edit, const World *world, const char *key, const char *text, Error *error)
{
    if (text_same_name(key, "paint")) {
        edit->kind = EDIT_PAINT;
        return parse_stroke(&edit->stroke, world, text, error) || error_at(error, "paint");
    }
    if (text_same_name(key, "seed")) {
        edit->kind = EDIT_RESEED;
        return text_to_count(text, 0, UINT64_MAX, &edit->seed, error) || error_at(error, "seed");
    }
    edit->param = world_find_param(world, key, error);
    if (!edit->param)
        return false;
    if (edit->param->timing != LIVE)
        return error_input(error, "%s cannot change during a run (set it at the start instead)",
                           edit->param->name);
    if (edit->last_tick) {
        edit->kind = EDIT_RAMP;
        return edit_parse_ramp(edit->param, text, &edit->ramp.from, &edit->ramp.to, error);
    }
    return param_parse(edit->param, text, &edit->value, error);
}

ShortText agents_reference(const AgentFile *file)
{
    return text_format("%.19s.csv:%08" PRIx32, file->name.text, (uint32_t)file->hash);
}

ShortText edit_format_value(const Edit *edit)
{
    return edit->kind == EDIT_RAMP ? edit_format_ramp(edit->ramp.from, edit->ramp.to)
                                   : param_format(edit->param, edit->value);
}

EditText edit_format(const Edit *edit, const World *world)
{
    EditText line;
    if (edit->kind == EDIT_PAINT)
        snprintf(line.text, sizeof line.text, "paint = %s %s %s %s",
                 world->brushes->names[edit->stroke.brush], text_of_real(edit->stroke.x).text,
                 text_of_real(edit->stroke.y).text, text_of_real(edit->stroke.radius).text);
    else if (edit_has_file(edit))
        snprintf(line.text, sizeof line.text, "%s = %s", edit->kind == EDIT_ADD ? "add" : "agents",
                 agents_reference(edit->agents).text);
    else if (edit->kind == EDIT_RESEED)
        snprintf(line.text, sizeof line.text, "seed = %" PRIu64, edit->seed);
    else
        snprintf(line.text, sizeof line.text, "%s = %s", edit->param->name,
                 edit_format_value(edit).text);
    return line;
}
