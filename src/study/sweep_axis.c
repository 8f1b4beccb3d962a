#include "study/sweep_axis.h"

#include "base/path.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

ShortText key_name(Key key)
{
    return text_format(key.tick == NOT_GIVEN ? "%s" : "%s@%" PRIu64, key.param->name, key.tick);
}

ShortText axis_value_text(const Axis *axis, Key key, double value)
{
    return axis->files ? agents_reference(axis->files->file[(int)value])
                       : param_format(key.param, value);
}

static const Param *start_file_choices(Axis *axis, bool has_tick, Error *error)
{
    if (!has_tick)
        error_input(error, "add needs a tick, as in add@100=a.csv,b.csv");
    else if (!(axis->files = calloc(1, sizeof *axis->files)))
        error_no_memory(error);
    else
        axis->files->param = (Param){"add",          0,          PARAM_CHOICE,
                                     .timing = LIVE, .unit = "", .choices = axis->files->names};
    return axis->files ? &axis->files->param : NULL;
}

/* A sweep that is resumed finds its files in start.ini, by their names. */
static bool choose_file(Axis *axis, Preset *base, const char *path, double *value, Error *error)
{
    ShortText name = path_stem(path);
    const AgentFile *file = NULL;
    for (size_t i = 0; base->holds_swept_files && i < base->held_count; i++)
        file = strcmp(base->held[i]->name.text, name.text) == 0 ? base->held[i] : file;
    file = file ? file : preset_find_agents(base, path, NULL, error);
    if (!file)
        return false;
    for (size_t i = 0; i < axis->count; i++) {
        if (strcmp(axis->files->names[i], name.text) == 0)
            return error_input(error, "two files would be labelled '%s' (rename one)", name.text);
    }
    if (axis->count == MAX_SWEPT_FILES)
        return error_input(error, "there are more than %d files", MAX_SWEPT_FILES);
    axis->files->file[axis->count] = file;
    axis->files->names[axis->count] = file->name.text;
    *value = axis->files->param.max = (double)axis->count;
    return agent_file_check(file, &base->params, error) && preset_hold_agents(base, file, error) &&
           preset_update_strains(base, error);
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
    Key key = {is_add ? start_file_choices(axis, text != NULL, error)
                      : world_find_param(world, name, error),
               NOT_GIVEN};
    if (!key.param)
        return false;
    if (text && !text_to_count(text_trim(text), 0, MAX_TICK, &key.tick, error))
        return error_at(error, "the tick");
    axis->key[axis->key_count++] = key;
    return true;
}

static bool add_value(Axis *axis, Preset *base, const char *text, Error *error)
{
    double value = 0;
    if (axis->files && !choose_file(axis, base, text, &value, error))
        return false;
    for (size_t i = 0; !axis->files && i < axis->key_count; i++) {
        const Param *param = axis->key[i].param;
        Params params = base->params;
        if (!param_parse(param, text, &value, error))
            return false;
        params.value[param->index] = value;
        if (!world_check_range(base->world, &params, param, error))
            return false;
    }
    if (axis->count == MAX_VALUES)
        return error_input(error, "there are more than %d values", MAX_VALUES);
    if ((axis->count & (axis->count + 1)) == 0) {
        double *grown = reallocarray(axis->value, 2 * axis->count + 1, sizeof *grown);
        if (!grown)
            return error_no_memory(error);
        axis->value = grown;
    }
    axis->value[axis->count++] = value;
    return true;
}

/* Finds the fewest decimal places that give FROM, TO and STEP exactly, in at most 15 digits. */
static bool find_decimal_places(const double ends[3], int *places, Error *error)
{
    for (*places = 0; *places <= 22; ++*places) {
        bool exact = true;
        for (int i = 0; i < 3; i++) {
            double scaled = round(ends[i] * pow(10, *places));
            exact &= fabs(scaled) < 1e15 && scaled / pow(10, *places) == ends[i];
        }
        if (exact)
            return true;
    }
    return error_input(error, "the range has too many digits to step through exactly");
}

/* Steps in scaled integers, so that 0.1:0.3:0.1 ends at exactly the 0.3 that --set would parse. */
static bool add_range(Axis *axis, Preset *base, char *text, Error *error)
{
    double ends[3];
    for (int i = 0; i < 3; i++) {
        char *part = strsep(&text, ":");
        if (!part || (i == 2 && text))
            return error_input(error, "a range is FROM:TO:STEP, as in 0:1:0.25");
        if (!text_to_real(text_trim(part), &ends[i], error))
            return false;
    }
    int places = 0;
    if (ends[2] == 0 || (ends[1] - ends[0]) * ends[2] < 0)
        return error_input(error, "steps of %g never lead from %g to %g", ends[2], ends[0],
                           ends[1]);
    if (!find_decimal_places(ends, &places, error))
        return false;
    int64_t from = llround(ends[0] * pow(10, places));
    int64_t step = llround(ends[2] * pow(10, places));
    int64_t steps = (llround(ends[1] * pow(10, places)) - from) / step;
    if (steps >= MAX_VALUES)
        return error_input(error, "there are more than %d values", MAX_VALUES);
    for (int64_t i = 0; i <= steps; i++) {
        if (!add_value(axis, base, text_of_real((double)(from + i * step) / pow(10, places)).text,
                       error))
            return false;
    }
    return true;
}

static bool parse_values(Axis *axis, Preset *base, char *list, Error *error)
{
    for (bool first = true; list; first = false) {
        char *item = strsep(&list, ",");
        if (!first && !axis->files && item[0] == '0' && isdigit((unsigned char)item[1]))
            return error_input(error,
                               "',%.20s' looks like a decimal comma: write decimals with a point, "
                               "as in 0.03, and thousands with no separator",
                               item);
        item = text_trim(item);
        if (!(strchr(item, ':') && !axis->files ? add_range(axis, base, item, error)
                                                : add_value(axis, base, item, error)))
            return false;
    }
    return true;
}

static int compare_values(const void *first, const void *second)
{
    double a = *(const double *)first;
    double b = *(const double *)second;
    return (a > b) - (a < b);
}

static bool check_distinct(const Axis *axis, Error *error)
{
    double *sorted = calloc(axis->count + 1, sizeof *sorted);
    if (!sorted)
        return error_no_memory(error);
    qsort(memcpy(sorted, axis->value, axis->count * sizeof *sorted), axis->count, sizeof *sorted,
          compare_values);
    size_t i = 1;
    while (i < axis->count && sorted[i] != sorted[i - 1])
        i++;
    bool distinct =
        i >= axis->count ||
        error_input(error,
                    "%s is given twice (a comma separates values: write decimals with a point)",
                    param_format(axis->key[0].param, sorted[i]).text);
    free(sorted);
    return distinct;
}

static bool parse_axis(Axis *axis, Preset *base, char *text, Error *error)
{
    char *keys = strsep(&text, "=");
    if (!text)
        return error_input(error, "expected KEY=A,B,C or KEY=FROM:TO:STEP");
    while (keys) {
        if (!parse_key(axis, base->world, strsep(&keys, "+"), error))
            return false;
    }
    return parse_values(axis, base, text_unquote(text_trim(text)), error) &&
           check_distinct(axis, error);
}

bool axis_parse(Axis *axis, Preset *base, const char *text, Error *error)
{
    *axis = (Axis){strdup(text)};
    char *copy = strdup(text);
    bool parsed = copy && axis->text ? parse_axis(axis, base, copy, error) : error_no_memory(error);
    free(copy);
    return parsed || error_at(error, "--vary %s", text);
}

void axis_free(Axis *axis)
{
    free(axis->text);
    free(axis->value);
    free(axis->files);
    *axis = (Axis){0};
}

bool axis_is_same(const Axis *a, const Axis *b)
{
    bool same = a->key_count == b->key_count && a->count == b->count;
    for (size_t i = 0; same && i < a->key_count; i++)
        same = strcmp(a->key[i].param->name, b->key[i].param->name) == 0 &&
               a->key[i].tick == b->key[i].tick;
    for (size_t i = 0; same && i < a->count; i++)
        same = a->value[i] == b->value[i] && (!a->files || a->files->file[i] == b->files->file[i]);
    return same;
}
