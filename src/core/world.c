#include "core/world.h"

#include <stdlib.h>

const Param *world_find_param(const World *world, const char *name, Error *error)
{
    EACH_ROW (param, world->params) {
        if (text_same_name(name, param->name))
            return param;
    }
    ClosestName nearest = {.typed = name};
    EACH_ROW (param, world->params)
        closest_name_offer(&nearest, param->name);
    if (nearest.best)
        error_input(error, "%s has no parameter '%.80s' (did you mean '%s'?)", world->name, name,
                    nearest.best);
    else
        error_input(error, "%s has no parameter '%.80s' ('ecotone list %s' shows them all)",
                    world->name, name, world->name);
    return NULL;
}

void world_configure(const World *world, const State *state, const Params *params)
{
    for (size_t i = 0; i < world->params.count; i++)
        param_store(&world->params.row[i], params->value[i], state->data);
    world->derive(state, params);
}

/* Returns NULL if `number` is past the last trait. */
static const Attribute *find_trait(const World *world, size_t number, size_t *kind)
{
    for (*kind = 0; *kind < world->agents->kinds.count; ++*kind) {
        EACH_ROW (attribute, world->agents->kinds.row[*kind].attributes) {
            if (attribute->uses & COLOUR && number-- == 0)
                return attribute;
        }
    }
    return NULL;
}

const Attribute *world_trait(const World *world, size_t number)
{
    return find_trait(world, number, &(size_t){0});
}

size_t world_trait_count(const World *world)
{
    size_t count = 0;
    while (world_trait(world, count))
        count++;
    return count;
}

TraitSource world_trait_source(const World *world, size_t number, const void *state)
{
    size_t kind = 0;
    const Attribute *trait = find_trait(world, number, &kind);
    const Storage *storage = &trait->storage;
    return (TraitSource){kind,
                         trait->compute ? NULL : storage_address(storage, state, 0),
                         storage->stride,
                         storage->type,
                         trait->uses & BY_ID,
                         trait->part};
}

WorldPlan world_plan(const World *world, const Params *params)
{
    max_align_t constants[MAX_STRUCT_BYTES / sizeof(max_align_t)];
    world_configure(
        world,
        &(State){&world_base(world)->layout, .data = memset(constants, 0, world->layout.size)},
        params);
    WorldPlan plan = world->plan(constants);
    const Attribute *trait = NULL;
    for (size_t i = 0; (trait = world_trait(world, i)); i++) {
        plan.trait_low[i] = limit_value(&trait->low, constants, 0);
        plan.trait_high[i] = limit_value(&trait->high, constants, 0);
    }
    return plan;
}

size_t population_rows(const Population *population, size_t kind)
{
    const AgentKind *agents = &population->world->agents->kinds.row[kind];
    return agents->position ? population->state->rows[agents->table]
                            : (size_t)(population->plan->width * population->plan->height);
}

Agent population_agent(const Population *population, size_t kind, size_t row)
{
    return (Agent){population->state->data,
                   population->ticks,
                   (size_t)population->plan->width,
                   &population->world->agents->kinds.row[kind],
                   kind,
                   row};
}

void population_trait_range(const Population *population, size_t trait, double *low, double *high)
{
    size_t kind = 0;
    const Attribute *attribute = find_trait(population->world, trait, &kind);
    *low = *high = (double)NAN;
    for (size_t row = 0; attribute && row < population_rows(population, kind); row++) {
        Agent agent = population_agent(population, kind, row);
        double value = agent.kind->exists(agent) ? attribute_value(attribute, agent) : (double)NAN;
        *low = fmin(*low, value);
        *high = fmax(*high, value);
    }
    if (isnan(*low))
        *low = *high = 0;
}

int world_find_column(const World *world, const char *name)
{
    for (size_t i = 0; i < world->columns.count; i++) {
        if (strcmp(world->columns.row[i].name, name) == 0)
            return (int)i;
    }
    return -1;
}

bool world_parse_column(const World *world, const char *name, int *column, Error *error)
{
    const char *names[MAX_COLUMNS + 1] = {0};
    for (size_t i = 0; i < world->columns.count; i++)
        names[i] = world->columns.row[i].name;
    return text_to_choice(name, names, "column", column, error);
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
    while (world->brushes->names[count])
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

static double value_or(const World *world, const Params *params, const char *name, double otherwise)
{
    Error error;
    const Param *param = name ? world_find_param(world, name, &error) : NULL;
    return param ? params->value[param->index] : otherwise;
}

void world_param_range(const World *world, const Params *params, const Param *param, double *min,
                       double *max)
{
    *min = value_or(world, params, param->at_least, param->min);
    *max = value_or(world, params, param->at_most, param->max);
}

static bool is_named(const char *name, const Param *param)
{
    return name && strcmp(name, param->name) == 0;
}

/* Appends to the message the nearest value within all bounds, if there is one. Returns false. */
static bool suggest_value(const World *world, const Params *params, const Param *param,
                          Error *error)
{
    double min = fmax(param->min, value_or(world, params, param->at_least, param->min));
    double max = fmin(param->max, value_or(world, params, param->at_most, param->max));
    char rest[32]; /* rounded through text, so that 1 - 0.7 is 0.3 */
    snprintf(rest, sizeof rest, "%.13g",
             param->max - value_or(world, params, param->shares_with, 0));
    max = param->shares_with ? fmin(max, strtod(rest, NULL)) : max;
    EACH_ROW (other, world->params) {
        if (is_named(other->at_most, param))
            min = fmax(min, params->value[other->index]);
        if (is_named(other->at_least, param))
            max = fmin(max, params->value[other->index]);
    }
    double value = params->value[param->index];
    double nearest = CLAMP(param->type == PARAM_REAL ? value : round(value), min, max) + 0.0;
    Error cause = *error;
    return min <= max && error_input(error, "%.900s (the nearest valid is %s)", cause.text,
                                     text_of_real(nearest).text);
}

bool world_check_range(const World *world, const Params *params, const Param *param, Error *error)
{
    double value = params->value[param->index];
    if (!(value >= param->min && value <= param->max))
        error_input(error, "%s: %s is outside %s", param->name, text_of_real(value).text,
                    param_format_range(param).text);
    else if (param->type != PARAM_REAL && value != round(value))
        error_input(error, "%s: %s is not a whole number", param->name, text_of_real(value).text);
    else
        return true;
    return suggest_value(world, params, param, error);
}

static bool check_bounds(const World *world, const Params *params, const Param *param, Error *error)
{
    double value = params->value[param->index];
    double partner = value_or(world, params, param->shares_with, 0);
    double min = 0;
    double max = 0;
    world_param_range(world, params, param, &min, &max);
    bool low = value < min;
    if (low || value > max)
        error_input(error, "%s: %s is %s %s = %s", param->name, text_of_real(value).text,
                    low ? "below" : "above", low ? param->at_least : param->at_most,
                    text_of_real(low ? min : max).text);
    else if (value + partner > param->max + 1e-12)
        error_input(error, "%s: %s and %s = %s add up to more than %g", param->name,
                    text_of_real(value).text, param->shares_with, text_of_real(partner).text,
                    param->max);
    else
        return true;
    return suggest_value(world, params, param, error);
}

bool world_check(const World *world, const Params *params, const Param **culprit, Error *error)
{
    const Param *end = world->params.row + world->params.count;
    for (*culprit = world->params.row; *culprit < end; ++*culprit) {
        if (!world_check_range(world, params, *culprit, error))
            return false;
    }
    for (*culprit = world->params.row; *culprit < end; ++*culprit) {
        if (!check_bounds(world, params, *culprit, error))
            return false;
    }
    *culprit = NULL;
    return !world->check || world->check(world_base(world), params, error);
}
