#include "run/schedule.h"

#include <stdlib.h>

bool schedule_insert(Schedule *schedule, size_t position, Edit edit, Error *error)
{
    if (schedule->count == schedule->capacity) {
        size_t capacity = 2 * schedule->capacity + 16;
        Edit *grown = reallocarray(schedule->edit, capacity, sizeof *grown);
        if (!grown)
            return error_no_memory(error);
        schedule->edit = grown;
        schedule->capacity = capacity;
    }
    Edit *gap = schedule->edit + position;
    memmove(gap + 1, gap, (schedule->count - position) * sizeof *gap);
    *gap = edit;
    gap->number = schedule->count++;
    return true;
}

static int compare_edits(const void *first, const void *second)
{
    const Edit *a = first;
    const Edit *b = second;
    if (a->tick != b->tick)
        return a->tick < b->tick ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

void schedule_sort(Schedule *schedule)
{
    if (schedule->count > 1)
        qsort(schedule->edit, schedule->count, sizeof *schedule->edit, compare_edits);
}

const Edit *schedule_overrider(const Schedule *schedule, size_t position)
{
    const Edit *edit = &schedule->edit[position];
    const Edit *end = schedule->edit + schedule->count;
    for (const Edit *later = edit + 1; edit->param && later < end && later->tick == edit->tick;
         later++) {
        if (later->param == edit->param)
            return later;
    }
    return NULL;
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
    if (!world->brushes)
        return error_input(error, "%s has nothing to paint with", world->name);
    char what[64];
    char x[64];
    char y[64];
    char radius[64];
    char more = 0;
    if (sscanf(text, "%63s %63s %63s %63s %c", what, x, y, radius, &more) != 4)
        return error_input(error, "expected WHAT X Y RADIUS, as in '%s 10 10 3'",
                           world->brushes[0]);
    if (!text_to_choice(what, world->brushes, "brush", &stroke->brush, error) ||
        !text_to_real(x, &stroke->x, error) || !text_to_real(y, &stroke->y, error) ||
        !text_to_real(radius, &stroke->radius, error))
        return false;
    if (stroke->radius < 0)
        return error_input(error, "the radius %s is below 0 (the nearest valid is 0)", radius);
    return true;
}

bool edit_parse(Edit *edit, const World *world, const char *key, const char *text, Error *error)
{
    if (text_same_name(key, "paint")) {
        edit->param = NULL;
        return parse_stroke(&edit->stroke, world, text, error) || error_at(error, "paint");
    }
    edit->param = world_find_param(world, key, error);
    if (!edit->param)
        return false;
    if (edit->param->timing != LIVE)
        return error_input(error, "%s cannot change during a run (set it at the start instead)",
                           edit->param->name);
    return param_parse(edit->param, text, &edit->value, error);
}
