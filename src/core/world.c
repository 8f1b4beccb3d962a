#include "core/world.h"

const Param *world_find_param(const World *world, const char *name, Error *error)
{
    Nearest nearest = {.typed = name};
    for (size_t i = 0; i < world->params.count; i++) {
        if (text_same_name(name, world->params.row[i].name))
            return &world->params.row[i];
    }
    for (size_t i = 0; i < world->params.count; i++)
        nearest_offer(&nearest, world->params.row[i].name);
    error_input(error, "%s has no parameter '%.80s' (did you mean '%s'?)", world->name, name,
                nearest.best);
    return NULL;
}

int world_find_column(const World *world, const char *name)
{
    for (size_t i = 0; i < world->columns.count; i++) {
        if (strcmp(world->columns.row[i].name, name) == 0)
            return (int)i;
    }
    return -1;
}

bool world_column_is_population(const World *world, size_t column)
{
    for (size_t kind = 0; kind < world->species.count; kind++) {
        if ((size_t)world->species.row[kind].column == column)
            return true;
    }
    return false;
}

int world_other_column_count(const World *world)
{
    int count = 0;
    for (size_t i = 0; i < world->columns.count; i++)
        count += !world_column_is_population(world, i);
    return count;
}

int world_brush_count(const World *world)
{
    int count = 0;
    while (world->brushes[count])
        count++;
    return count;
}

Params world_defaults(const World *world)
{
    Params params = {0};
    for (size_t i = 0; i < world->params.count; i++)
        params.value[world->params.row[i].index] = world->params.row[i].initial;
    return params;
}

static double bound(const World *world, const Params *params, const char *name, double otherwise)
{
    Error error;
    const Param *param = name ? world_find_param(world, name, &error) : NULL;
    return param ? params->value[param->index] : otherwise;
}

void world_param_range(const World *world, const Params *params, const Param *param, double *min,
                       double *max)
{
    *min = bound(world, params, param->at_least, param->min);
    *max = bound(world, params, param->at_most, param->max);
}

bool world_check(const World *world, const Params *params, const Param **culprit, Error *error)
{
    for (size_t i = 0; i < world->params.count; i++) {
        const Param *param = &world->params.row[i];
        double value = params->value[param->index];
        double min = 0;
        double max = 0;
        world_param_range(world, params, param, &min, &max);
        if (value >= min && value <= max)
            continue;
        *culprit = param;
        bool low = value < min;
        Word limit = text_of_real(low ? min : max);
        return error_input(error, "%s: %s is %s %s = %s (the nearest valid is %s)", param->name,
                           text_of_real(value).text, low ? "below" : "above",
                           low ? param->at_least : param->at_most, limit.text, limit.text);
    }
    *culprit = world->clash ? world->clash(params, error) : NULL;
    return !*culprit;
}
