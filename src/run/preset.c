#include "run/preset.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/random.h>

void preset_free(Preset *preset)
{
    free(preset->name);
    free(preset->description);
    free(preset->expect);
    schedule_free(&preset->schedule);
    *preset = (Preset){0};
}

static bool copy_text(char **to, const char *from, Error *error)
{
    *to = from ? strdup(from) : NULL;
    return *to || !from || error_no_memory(error);
}

bool preset_copy(Preset *to, const Preset *from, Error *error)
{
    *to = *from;
    to->name = to->description = to->expect = NULL;
    if (schedule_copy(&to->schedule, &from->schedule, error) &&
        copy_text(&to->name, from->name, error) &&
        copy_text(&to->description, from->description, error) &&
        copy_text(&to->expect, from->expect, error))
        return true;
    preset_free(to);
    return false;
}

bool preset_set(Preset *preset, const char *key, const char *text, int place, Error *error)
{
    const Param *param = world_find_param(preset->world, key, error);
    if (!param)
        return false;
    if (place > 0 && preset->place[param->index] > 0)
        return error_input(error, "%s is given twice (first on line %d)", param->name,
                           preset->place[param->index]);
    preset->place[param->index] = place;
    return param_parse(param, text, &preset->params.value[param->index], error);
}

static char *trimmed(char *text)
{
    size_t length = strlen(text);
    while (length > 0 && strchr(" \t", text[length - 1]))
        text[--length] = '\0';
    return text + strspn(text, " \t");
}

static bool assign(Preset *preset, char *key, Error *error)
{
    char *value = strchr(key, '=');
    if (!value)
        return error_input(error, "expected KEY=VALUE or KEY@TICK=VALUE");
    *value++ = '\0';
    char *tick = strchr(key, '@');
    if (!tick)
        return preset_set(preset, trimmed(key), trimmed(value), PLACE_OPTION, error);

    *tick++ = '\0';
    Edit edit = {.place = PLACE_OPTION};
    if (!text_to_count(trimmed(tick), 0, MAX_TICK, &edit.tick, error))
        return error_at(error, "the tick");
    return edit_parse(&edit, preset->world, trimmed(key), trimmed(value), error) &&
           schedule_insert(&preset->schedule, preset->schedule.count, edit, error);
}

bool preset_assign(Preset *preset, const char *assignment, Error *error)
{
    char *copy = strdup(assignment);
    bool assigned = copy ? assign(preset, copy, error) : error_no_memory(error);
    free(copy);
    return assigned || error_at(error, "--set %s", assignment);
}

static bool error_at_place(const Preset *preset, int place, Error *error)
{
    if (place == PLACE_OPTION)
        return error_at(error, "--set");
    if (place == PLACE_NOWHERE)
        return error_at(error, "%s", preset->name);
    return error_at(error, "%s:%d", preset->name, place);
}

static bool check_edit(const Preset *preset, size_t position, Error *error)
{
    const Edit *edit = &preset->schedule.edit[position];
    const Edit *again = schedule_overrider(&preset->schedule, position);
    if (again && again->place > 0) {
        error_input(error, "%s is given twice for tick %" PRIu64 " (first on line %d)",
                    edit->param->name, edit->tick, edit->place);
        return error_at_place(preset, again->place, error);
    }
    if (edit->param)
        return true;
    Plan plan = preset->world->plan(&preset->params);
    const Stroke *stroke = &edit->stroke;
    if (stroke->x >= 0 && stroke->x <= plan.width && stroke->y >= 0 && stroke->y <= plan.height)
        return true;
    error_input(error, "paint: (%g, %g) is outside the world, which is %g by %g", stroke->x,
                stroke->y, plan.width, plan.height);
    return error_at_place(preset, edit->place, error);
}

bool preset_check(Preset *preset, Error *error)
{
    Params params = preset->params;
    const Param *culprit = NULL;
    if (!world_check(preset->world, &params, &culprit, error))
        return error_at_place(preset, preset->place[culprit->index], error);

    const Schedule *schedule = &preset->schedule;
    schedule_sort(&preset->schedule);
    for (size_t i = 0; i < schedule->count; i++) {
        const Edit *edit = &schedule->edit[i];
        if (!check_edit(preset, i, error))
            return false;
        if (edit->param)
            params.value[edit->param->index] = edit->value;
        bool ends_tick = i + 1 == schedule->count || edit[1].tick != edit->tick;
        if (ends_tick && !world_check(preset->world, &params, &culprit, error)) {
            error_at(error, "at tick %" PRIu64, edit->tick);
            return error_at_place(preset, edit->place, error);
        }
    }
    return true;
}

uint64_t preset_fresh_seed(void)
{
    uint32_t bits = 0;
    if (getentropy(&bits, sizeof bits) != 0)
        abort(); /* every Linux since 3.17 has it */
    return bits % 1000000000;
}

bool preset_stop(const Preset *preset, uint64_t *stop, Error *error)
{
    *stop = preset->ticks;
    if (preset->generations == NOT_GIVEN)
        return true;
    Plan plan = preset->world->plan(&preset->params);
    if (plan.generations == 0)
        return error_input(error, "%s has no generations (use --ticks)", preset->world->name);
    if (plan.generation_ticks == 0)
        return error_input(error, "this run's first generation never ends (use --ticks)");
    uint64_t generations = MIN(preset->generations, MAX_TICK / plan.generation_ticks);
    *stop = MIN(*stop, generations * plan.generation_ticks);
    return true;
}
