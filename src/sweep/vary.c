#include "sweep/vary.h"

#include <ctype.h>
#include <stdlib.h>

typedef struct {
    Axis *axis;
    Preset *base;
    const char *ramp_from; /* set while a range gives the last values of ramps */
} Parser;

static bool add_value(const Parser *parser, const char *text, Error *error)
{
    Axis *axis = parser->axis;
    Value value;
    if (!axis_parse_value(axis, parser->base, text, NULL, &value, error))
        return false;
    if (id_map_get(&axis->positions, axis_value_id(axis, value)) != NOT_IN_MAP)
        return error_input(
            error, "%s is given twice (a comma separates values: write decimals with a point)",
            axis_format(axis, 0, value).text);
    if (axis->count == MAX_VALUES)
        return error_input(error, "there are more than %d values", MAX_VALUES);
    if ((axis->count & (axis->count + 1)) == 0) {
        Value *grown = reallocarray(axis->value, 2 * axis->count + 1, sizeof *grown);
        if (!grown)
            return error_no_memory(error);
        axis->value = grown;
    }
    axis->value[axis->count] = value;
    return id_map_put(&axis->positions, axis_value_id(axis, value), (uint32_t)axis->count++) ||
           error_no_memory(error);
}

static bool add_number(const Parser *parser, double number, Error *error)
{
    char text[128];
    snprintf(text, sizeof text, "%.60s%s%s", parser->ramp_from ? parser->ramp_from : "",
             parser->ramp_from ? ".." : "", text_of_real(number).text);
    return add_value(parser, text, error);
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
static bool add_steps(const Parser *parser, const double ends[3], Error *error)
{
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
        if (!add_number(parser, (double)(from + i * step) / pow(10, places), error))
            return false;
    }
    return true;
}

static bool add_multiples(const Parser *parser, const double ends[3], Error *error)
{
    double factor = ends[2];
    if (ends[0] <= 0 || ends[1] <= 0 || factor <= 0 || factor == 1 ||
        (ends[1] - ends[0]) * (factor - 1) < 0)
        return error_input(error, "multiplying by %g never leads from %g to %g", factor, ends[0],
                           ends[1]);
    parser->axis->is_logarithmic = true;
    for (double number = ends[0]; (ends[1] - number) * (factor - 1) >= 0;) {
        if (!add_number(parser, number, error))
            return false;
        number = text_round(number * factor, 13);
    }
    return true;
}

static bool add_range(Parser parser, char *text, Error *error)
{
    char *ramp_to = parser.axis->key[0].last_tick ? text_split_range(text) : NULL;
    parser.ramp_from = ramp_to ? text : NULL;
    text = ramp_to ? ramp_to : text;
    double ends[3];
    bool multiplies = false;
    for (int i = 0; i < 3; i++) {
        char *part = strsep(&text, ":");
        if (!part || (i == 2 && text))
            return error_input(
                error, "a range is FROM:TO:STEP, as in 0:1:0.25, or FROM..TO with --sample");
        part = text_trim(part);
        multiplies = i == 2 && tolower((unsigned char)*part) == 'x';
        if (!text_to_real(part + multiplies, &ends[i], error))
            return false;
    }
    return (multiplies ? add_multiples : add_steps)(&parser, ends, error);
}

static bool parse_list(const Parser *parser, char *list, Error *error)
{
    bool has_files = parser->axis->files != NULL;
    for (bool first = true; list; first = false) {
        char *item = strsep(&list, ",");
        if (!first && !has_files && item[0] == '0' && isdigit((unsigned char)item[1]))
            return error_input(error,
                               "',%.20s' looks like a decimal comma: write decimals with a point, "
                               "as in 0.03, and thousands with no separator",
                               item);
        item = text_trim(item);
        if (!(strchr(item, ':') && !has_files ? add_range(*parser, item, error)
                                              : add_value(parser, item, error)))
            return false;
    }
    return true;
}

static bool parse_sampled(Axis *axis, Preset *base, char *from, char *to, Error *error)
{
    char *scale = to;
    to = text_trim(strsep(&scale, ":"));
    if (scale && !text_same_name(text_trim(scale), "log"))
        return error_input(error, "expected FROM..TO, FROM..TO:log or FROM:TO:STEP");
    Value ends[2];
    if (!axis_parse_value(axis, base, text_trim(from), NULL, &ends[0], error) ||
        !axis_parse_value(axis, base, to, NULL, &ends[1], error))
        return false;
    axis->kind = AXIS_SAMPLED;
    axis->count = 1;
    axis->is_logarithmic = scale != NULL;
    axis->from = fmin(ends[0].number, ends[1].number);
    axis->to = fmax(ends[0].number, ends[1].number);
    return !scale || axis->from > 0 || error_input(error, "a logarithmic range must be above 0");
}

static bool parse_axis(Axis *axis, Preset *base, char *text, Error *error)
{
    char *keys = strsep(&text, "=");
    if (!text)
        return error_input(error, "expected KEY=A,B,C or KEY=FROM:TO:STEP");
    if (!axis_parse_keys(axis, base->world, keys, error))
        return false;
    text = text_unquote(text_trim(text));
    char *to = axis_is_numeric(axis) ? text_split_range(text) : NULL;
    return to ? parse_sampled(axis, base, text, to, error)
              : parse_list(&(Parser){axis, base}, text, error);
}

bool vary_parse(Axis *axis, Preset *base, const char *text, Error *error)
{
    *axis = (Axis){AXIS_LIST, strdup(text)};
    char *copy = strdup(text);
    bool parsed = copy && axis->text ? parse_axis(axis, base, copy, error) : error_no_memory(error);
    free(copy);
    return parsed || error_at(error, "--vary %s", text);
}
