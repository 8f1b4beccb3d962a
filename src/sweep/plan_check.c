#include "sweep/plan_check.h"

#include "sweep/contrasts.h"
#include "sweep/refine.h"

#include <inttypes.h>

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

static const char *option_of(const Axis *axis)
{
    return axis->kind == AXIS_DESIGN ? "--design" : "--vary";
}

static bool check_sample(const Sweep *sweep, Error *error)
{
    const Axis *sampled = NULL;
    for (size_t i = sweep->axis_count; i-- > 0;)
        sampled = sweep->axis[i].kind == AXIS_SAMPLED ? &sweep->axis[i] : sampled;
    if (sampled && sweep->design_rows)
        return error_input(error, "--vary %s: a sample cannot go with --design", sampled->text);
    if (sampled && !sweep->sample)
        return error_input(error, "--vary %s needs --sample N (a grid is FROM:TO:STEP)",
                           sampled->text);
    return sampled || !sweep->sample ||
           error_input(error, "--sample needs a range to draw from, as in --vary KEY=FROM..TO");
}

bool sweep_check(const Sweep *sweep, Error *error)
{
    double runs = (double)sweep->replicates * (double)sweep_rows(sweep);
    size_t keys = 0;
    for (size_t i = 0; i < sweep->axis_count; i++) {
        runs *= (double)sweep->axis[i].count;
        keys += sweep->axis[i].key_count;
        for (size_t j = 0; j < sweep->axis[i].key_count; j++) {
            if (!check_key(sweep, i, j, error))
                return error_at(error, "%s %s", option_of(&sweep->axis[i]), sweep->axis[i].text);
        }
    }
    if (runs > MAX_RUNS)
        return error_input(error, "that is %.3g runs, and a sweep may have at most %d", runs,
                           MAX_RUNS);
    if (keys > MAX_AXES)
        return error_input(error, "a sweep may vary at most %d keys", MAX_AXES);
    return check_sample(sweep, error) &&
           (window_check(sweep->settings.window.text, &sweep->base, error) ||
            error_at(error, "--window")) &&
           (contrasts_check(sweep, error) || error_at(error, "--control")) &&
           (refine_check(sweep, error) || error_at(error, "--refine"));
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
        return error_input(error, "%s is given to --set as well", key_name(*key).text);
    for (const Axis *axis = sweep->axis; axis < sweep->axis + sweep->axis_count; axis++) {
        for (const Key *other = axis->key; other < axis->key + axis->key_count; other++) {
            if (other != key && other->param == key->param && key_tick(sweep, *other) == tick)
                return error_input(error, "%s and %s apply at the same tick", key_name(*key).text,
                                   key_name(*other).text);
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
                                   "%s: %s comes too late, since the runs stop at tick %" PRIu64
                                   " (see --ticks)",
                                   option_of(axis), key_name(*key).text, stop);
            if (!check_not_overridden(sweep, key, error))
                return error_at(error, "%s", option_of(axis));
        }
    }
    return true;
}
