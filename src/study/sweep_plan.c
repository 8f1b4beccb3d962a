#include "study/sweep_plan.h"

#include <inttypes.h>

bool window_parse(Window *window, const char *text, Error *error)
{
    *window = (Window){.to = MAX_TICK};
    if (!*text || text_same_name(text, "last"))
        return true;
    ShortText copy = text_format("%s", text);
    char *to = copy.text;
    char *from = strsep(&to, ":");
    window->kind = to ? WINDOW_BETWEEN : WINDOW_LAST;
    if (!to)
        return text_to_count(from, 1, MAX_TICK, &window->to, error) ||
               error_at(error, "expected N, or FROM:TO");
    return (!*from || text_to_count(from, 0, MAX_TICK, &window->from, error)) &&
           (!*to || text_to_count(to, window->from, MAX_TICK, &window->to, error));
}

void window_ticks(Window window, const Preset *preset, uint64_t *first, uint64_t *last)
{
    uint64_t unit = MAX(world_plan(preset->world, &preset->params).generation_ticks, 1);
    uint64_t stop = preset_headless_stop(preset);
    uint64_t span = MIN(window.to, MAX_TICK / unit) * unit;
    uint64_t before = MIN(window.from, MAX_TICK / unit) * unit;
    *first = window.kind == WINDOW_LAST ? stop + 1 - MIN(span, stop + 1)
             : before > 0               ? before - unit + 1
                                        : 0;
    *last = window.kind == WINDOW_LAST ? stop : span;
}

ShortText sweep_describe_window(const Sweep *sweep)
{
    Error error;
    Window window;
    window_parse(&window, sweep->window.text, &error);
    uint64_t length = world_plan(sweep->base.world, &sweep->base.params).generation_ticks;
    const char *unit = length ? "generations" : "ticks";
    uint64_t end = preset_headless_stop(&sweep->base) / MAX(length, 1);
    if (window.kind == WINDOW_LAST)
        return text_format("over the last %" PRIu64 " %s", MIN(window.to, end), unit);
    if (window.kind == WINDOW_BETWEEN)
        return text_format(window.to > end ? "over %s %" PRIu64 " on"
                                           : "over %s %" PRIu64 " to %" PRIu64,
                           unit, window.from, window.to);
    return (ShortText){"at the end"};
}

void sweep_free(Sweep *sweep)
{
    directory_close(&sweep->directory);
    preset_free(&sweep->base);
    while (sweep->axis_count > 0)
        axis_free(&sweep->axis[--sweep->axis_count]);
}

bool sweep_add_axis(Sweep *sweep, const char *text, Error *error)
{
    if (sweep->axis_count == MAX_AXES)
        return error_input(error, "a sweep may have at most %d --vary options", MAX_AXES);
    return axis_parse(&sweep->axis[sweep->axis_count++], &sweep->base, text, error);
}

static bool check_key(const Sweep *sweep, size_t axis, size_t position, Error *error)
{
    Key key = sweep->axis[axis].key[position];
    uint64_t now = sweep->base.first_tick;
    if (key.param->timing != LIVE && (key.tick != NOT_GIVEN || sweep->base.parent))
        return error_input(error, "%s cannot change during a run", key.param->name);
    if (key.tick < now)
        return error_input(error, "the source is already at tick %" PRIu64, now);
    if (key.tick == NOT_GIVEN && sweep->base.line[key.param->index] == LINE_COMMAND)
        return error_input(error, "%s is given to --set as well", key.param->name);
    for (size_t i = 0; i <= axis; i++) {
        for (size_t j = 0; j < (i < axis ? sweep->axis[i].key_count : position); j++) {
            if (sweep->axis[i].key[j].param == key.param && sweep->axis[i].key[j].tick == key.tick)
                return error_input(error, "%s is varied twice", key_name(key).text);
        }
    }
    return true;
}

static bool check_window(const Sweep *sweep, Error *error)
{
    Window window;
    uint64_t first = 0;
    uint64_t last = 0;
    if (!window_parse(&window, sweep->window.text, error))
        return false;
    window_ticks(window, &sweep->base, &first, &last);
    uint64_t unit = world_plan(sweep->base.world, &sweep->base.params).generation_ticks;
    uint64_t stop = preset_headless_stop(&sweep->base);
    if (first <= stop && last >= sweep->base.first_tick)
        return true;
    return error_input(error, "%s is outside these runs, which go from %s %" PRIu64 " to %" PRIu64,
                       sweep->window.text, unit ? "generation" : "tick",
                       unit ? sweep->base.first_tick / unit + 1 : sweep->base.first_tick,
                       stop / MAX(unit, 1));
}

bool sweep_check(const Sweep *sweep, Error *error)
{
    double runs = (double)sweep->replicates;
    for (size_t i = 0; i < sweep->axis_count; i++) {
        runs *= (double)sweep->axis[i].count;
        for (size_t j = 0; j < sweep->axis[i].key_count; j++) {
            if (!check_key(sweep, i, j, error))
                return error_at(error, "--vary %s", sweep->axis[i].text);
        }
    }
    if (runs > MAX_RUNS)
        return error_input(error, "that is %.3g runs, and a sweep may have at most %d", runs,
                           MAX_RUNS);
    return check_window(sweep, error) || error_at(error, "--window");
}

/* The sweep may vary the length of a generation, so check both its first run and its last. */
static uint64_t latest_stop(const Sweep *sweep)
{
    uint64_t stop = preset_headless_stop(&sweep->base);
    for (uint64_t end = 0; end < 2; end++) {
        Preset preset = {0};
        if (sweep_preset(sweep, end * (sweep_runs(sweep) - 1), &preset, &(Error){0}))
            stop = MAX(stop, preset_headless_stop(&preset));
        preset_free(&preset);
    }
    return stop;
}

static uint64_t key_tick(const Sweep *sweep, Key key)
{
    return key.tick == NOT_GIVEN ? sweep->base.first_tick : key.tick;
}

/* KEY and KEY@0 apply at the same tick, so one would silently override the other. */
static bool check_not_overridden(const Sweep *sweep, const Key *key, Error *error)
{
    const Schedule *schedule = &sweep->base.schedule;
    uint64_t tick = key_tick(sweep, *key);
    bool is_set = tick == 0 && strcmp(key->param->name, "add") != 0 &&
                  sweep->base.line[key->param->index] == LINE_COMMAND;
    for (size_t i = 0; i < schedule->count; i++) {
        const Edit *edit = &schedule->edit[i];
        is_set |= edit->line == LINE_COMMAND && edit->param == key->param && edit->tick == tick;
    }
    if (is_set)
        return error_input(error, "--vary: %s is given to --set as well", key_name(*key).text);
    for (const Axis *axis = sweep->axis; axis < sweep->axis + sweep->axis_count; axis++) {
        for (const Key *other = axis->key; other < axis->key + axis->key_count; other++) {
            if (other != key && other->param == key->param && key_tick(sweep, *other) == tick)
                return error_input(error, "--vary: %s and %s apply at the same tick",
                                   key_name(*key).text, key_name(*other).text);
        }
    }
    return true;
}

bool sweep_check_effect(const Sweep *sweep, Error *error)
{
    uint64_t stop = latest_stop(sweep);
    if (sweep->base.parent && sweep->base.first_tick >= stop)
        return error_input(error,
                           "the source is at its stop, tick %" PRIu64
                           " (give a later --ticks or --generations)",
                           stop);
    for (const Axis *axis = sweep->axis; axis < sweep->axis + sweep->axis_count; axis++) {
        for (const Key *key = axis->key; key < axis->key + axis->key_count; key++) {
            if (key->tick != NOT_GIVEN && key->tick >= stop)
                return error_input(error,
                                   "--vary: %s comes too late, since the runs stop at tick %" PRIu64
                                   " (see --ticks)",
                                   key_name(*key).text, stop);
            if (!check_not_overridden(sweep, key, error))
                return false;
        }
    }
    return true;
}

uint64_t sweep_combinations(const Sweep *sweep)
{
    uint64_t count = 1;
    for (size_t i = 0; i < sweep->axis_count; i++)
        count *= sweep->axis[i].count;
    return count;
}

uint64_t sweep_runs(const Sweep *sweep)
{
    return sweep_combinations(sweep) * sweep->replicates;
}

double sweep_value(const Sweep *sweep, uint64_t combination, size_t axis)
{
    for (size_t i = axis + 1; i < sweep->axis_count; i++)
        combination /= sweep->axis[i].count;
    return sweep->axis[axis].value[combination % sweep->axis[axis].count];
}

uint64_t sweep_seed(const Sweep *sweep, uint64_t run)
{
    return preset_seed_at(&sweep->base, sweep->base.first_tick) +
           run % sweep->replicates * SEED_STRIDE;
}

ShortText sweep_run_name(const Sweep *sweep, uint64_t run)
{
    return text_format("runs/%" PRIu64 "-%" PRIu64, run / sweep->replicates + 1,
                       run % sweep->replicates + 1);
}

Path sweep_run_path(const Sweep *sweep, uint64_t run)
{
    return directory_path(&sweep->directory, sweep_run_name(sweep, run).text);
}

/* Applies the same --set and --seed options that would reproduce this run with `ecotone run`. */
bool sweep_preset(const Sweep *sweep, uint64_t run, Preset *preset, Error *error)
{
    char texts[MAX_AXES * MAX_KEYS][2 * sizeof(ShortText)];
    const char *assignments[MAX_AXES * MAX_KEYS];
    Request request = {.assignments = assignments,
                       .has_seed = true,
                       .seed = sweep_seed(sweep, run),
                       .ticks = NOT_GIVEN,
                       .generations = NOT_GIVEN,
                       .every = NOT_GIVEN};
    for (size_t i = 0; i < sweep->axis_count; i++) {
        double value = sweep_value(sweep, run / sweep->replicates, i);
        for (size_t j = 0; j < sweep->axis[i].key_count; j++) {
            Key key = sweep->axis[i].key[j];
            char *text = texts[request.assignment_count];
            snprintf(text, sizeof texts[0], "%s=%s", key_name(key).text,
                     axis_value_text(&sweep->axis[i], key, value).text);
            assignments[request.assignment_count++] = text;
        }
    }
    return preset_copy(preset, &sweep->base, error) &&
           request_apply(&request, preset, sweep->base.parent ? sweep->base.first_tick : NOT_GIVEN,
                         error);
}
