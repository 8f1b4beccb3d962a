#include "sweep/axis.h"

#include "base/path.h"

#include <stdlib.h>
#include <xxhash.h>

ShortText key_name(Key key)
{
    return text_format(key.tick == NOT_GIVEN ? "%s" : "%s@%s", key.param->name,
                       edit_format_ticks(key.tick, key.last_tick).text);
}

static bool is_ramp(const Axis *axis)
{
    return axis->key[0].last_tick > 0;
}

static const Param *start_file_choices(Axis *axis, Key key, Error *error)
{
    if (key.tick == NOT_GIVEN || key.last_tick)
        error_input(error, "add needs a tick, as in add@100=a.csv,b.csv");
    else if (!(axis->files = calloc(1, sizeof *axis->files)))
        error_no_memory(error);
    else
        axis->files->param = (Param){"add",          0,          PARAM_CHOICE,
                                     .timing = LIVE, .unit = "", .choices = axis->files->names};
    return axis->files ? &axis->files->param : NULL;
}

static bool parse_key(Axis *axis, const World *world, char *text, Error *error)
{
    char *name = text_trim(strsep(&text, "@"));
    if (text_same_name(name, "seed"))
        return error_input(error, "the seed is not a parameter (use --replicates)");
    if (axis->key_count == MAX_KEYS)
        return error_input(error, "at most %d keys can move together", MAX_KEYS);
    bool is_add = text_same_name(name, "add");
    if (axis->files || (is_add && axis->key_count > 0))
        return error_input(error, "add cannot move together with another key");
    Key key = {NULL, NOT_GIVEN};
    if (text && !edit_parse_ticks(text, &key.tick, &key.last_tick, error))
        return error_at(error, "the tick");
    if (axis->key_count > 0 && is_ramp(axis) != (key.last_tick > 0))
        return error_input(error, "a ramp can move together only with other ramps");
    key.param =
        is_add ? start_file_choices(axis, key, error) : world_find_param(world, name, error);
    if (key.param)
        axis->key[axis->key_count++] = key;
    return key.param != NULL;
}

bool axis_parse_keys(Axis *axis, const World *world, char *text, Error *error)
{
    while (text) {
        if (!parse_key(axis, world, strsep(&text, "+"), error))
            return false;
    }
    return true;
}

/* A sweep that is resumed finds its files in start.ini, by their names. */
static bool choose_file(FileChoices *files, Preset *base, const char *path, const char *relative_to,
                        double *choice, Error *error)
{
    ShortText name = path_stem(path);
    const AgentFile *file = NULL;
    for (size_t i = 0; base->holds_swept_files && i < base->held_count; i++)
        file = strcmp(base->held[i]->name.text, name.text) == 0 ? base->held[i] : file;
    file = file ? file : preset_find_agents(base, path, relative_to, error);
    if (!file)
        return false;
    for (size_t i = 0; i < files->count; i++) {
        *choice = (double)i;
        if (strcmp(files->names[i], file->name.text) == 0)
            return files->file[i] == file ||
                   error_input(error, "two files would be labelled '%s' (rename one)", name.text);
    }
    if (files->count == MAX_SWEPT_FILES)
        return error_input(error, "there are more than %d files", MAX_SWEPT_FILES);
    files->file[files->count] = file;
    files->names[files->count] = file->name.text;
    *choice = files->param.max = (double)files->count++;
    return agent_file_check(file, &base->params, error) && preset_hold_agents(base, file, error) &&
           preset_update_strains(base, error);
}

static bool check_range(const Preset *base, const Param *param, double number, Error *error)
{
    Params params = base->params;
    params.value[param->index] = number;
    return world_check_range(base->world, &params, param, error);
}

static bool parse_for_key(Key key, const char *text, Value *value, Error *error)
{
    *value = (Value){0};
    return key.last_tick ? edit_parse_ramp(key.param, text, &value->number, &value->ramp_to, error)
                         : param_parse(key.param, text, &value->number, error);
}

bool axis_parse_formatted(const Axis *axis, const char *text, Value *value, Error *error)
{
    return parse_for_key(axis->key[0], text, value, error);
}

bool axis_parse_value(Axis *axis, Preset *base, const char *text, const char *relative_to,
                      Value *value, Error *error)
{
    *value = (Value){0};
    if (axis->files)
        return choose_file(axis->files, base, text, relative_to, &value->number, error);
    for (const Key *key = axis->key; key < axis->key + axis->key_count; key++) {
        if (!parse_for_key(*key, text, value, error) ||
            !check_range(base, key->param, value->number, error) ||
            (key->last_tick && !check_range(base, key->param, value->ramp_to, error)))
            return false;
    }
    return true;
}

void axis_free(Axis *axis)
{
    free(axis->text);
    free(axis->value);
    free(axis->files);
    id_map_free(&axis->positions);
    *axis = (Axis){0};
}

bool axis_has_same_keys(const Axis *a, const Axis *b)
{
    bool same = a->key_count == b->key_count;
    for (size_t i = 0; same && i < a->key_count; i++)
        same = strcmp(a->key[i].param->name, b->key[i].param->name) == 0 &&
               a->key[i].tick == b->key[i].tick && a->key[i].last_tick == b->key[i].last_tick;
    return same;
}

bool axis_is_numeric(const Axis *axis)
{
    ParamType type = axis->key[0].param->type;
    return (type == PARAM_REAL || type == PARAM_WHOLE) && !is_ramp(axis);
}

bool axis_is_whole(const Axis *axis)
{
    bool is_whole = false;
    for (size_t i = 0; i < axis->key_count; i++)
        is_whole |= axis->key[i].param->type == PARAM_WHOLE;
    return is_whole;
}

uint64_t axis_value_id(const Axis *axis, Value value)
{
    const AgentFile *file = axis->files ? axis->files->file[(int)value.number] : NULL;
    return (file ? XXH64(file->name.text, strlen(file->name.text), file->hash)
                 : XXH64(&value, sizeof value, 0)) |
           1;
}

ShortText axis_format(const Axis *axis, size_t key, Value value)
{
    return is_ramp(axis) ? edit_format_ramp(value.number, value.ramp_to)
                         : param_format(axis->key[key].param, value.number);
}

ShortText axis_format_for_set(const Axis *axis, size_t key, Value value)
{
    return axis->files ? agents_reference(axis->files->file[(int)value.number])
                       : axis_format(axis, key, value);
}

ShortText axis_format_briefly(const Axis *axis, Value value)
{
    return axis->kind != AXIS_LIST && axis_is_numeric(axis) && !axis_is_whole(axis)
               ? text_format("%.4g", value.number)
               : axis_format(axis, 0, value);
}

/* A design's ramps are not listed, so each is placed at its last value. */
double axis_position(const Axis *axis, Value value)
{
    if (axis->kind == AXIS_LIST && !axis_is_numeric(axis))
        return id_map_get(&axis->positions, axis_value_id(axis, value));
    return axis->key[0].last_tick ? value.ramp_to : value.number;
}

bool axis_has_log_scale(const Axis *axis)
{
    bool is_logarithmic = axis->is_logarithmic && axis_is_numeric(axis);
    for (size_t i = 0; is_logarithmic && axis->kind == AXIS_LIST && i < axis->count; i++)
        is_logarithmic = axis->value[i].number > 0;
    return is_logarithmic;
}
