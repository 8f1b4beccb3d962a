#include "config/preset.h"

#include "base/path.h"
#include "config/agent_csv.h"
#include "config/ramps.h"
#include "config/strains.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/random.h>

void preset_free(Preset *preset)
{
    free(preset->name);
    free(preset->description);
    free(preset->expect);
    free(preset->parent);
    free(preset->held);
    schedule_free(&preset->schedule);
    *preset = (Preset){0};
}

bool preset_copy(Preset *to, const Preset *from, Error *error)
{
    *to = *from;
    to->name = to->description = to->expect = to->parent = NULL;
    to->held = NULL;
    to->held_count = 0;
    bool holds_all = true;
    for (size_t i = 0; holds_all && i < from->held_count; i++)
        holds_all = preset_hold_agents(to, from->held[i], error);
    to->schedule = (Schedule){0};
    if (holds_all && schedule_copy(&to->schedule, &from->schedule, error) &&
        text_copy(&to->name, from->name, error) &&
        text_copy(&to->description, from->description, error) &&
        text_copy(&to->expect, from->expect, error) && text_copy(&to->parent, from->parent, error))
        return true;
    preset_free(to);
    return false;
}

bool preset_set(Preset *preset, const char *key, const char *text, int line, Error *error)
{
    if (text_same_name(key, "seed") || text_same_name(key, "ticks"))
        return error_input(error, "%s is not a parameter (use --%s, or put it under [preset])", key,
                           key);
    if (text_same_name(key, "add"))
        return error_input(
            error, "add needs a tick, as in add@100=FILE.csv (--agents starts a run from a file)");
    const Param *param = world_find_param(preset->world, key, error);
    if (!param)
        return false;
    if (line > 0 && preset->line[param->index] > 0)
        return error_input(error, "%s is given twice (first on line %d)", param->name,
                           preset->line[param->index]);
    preset->line[param->index] = line;
    if (line == LINE_COMMAND)
        schedule_drop_at_start(&preset->schedule, param);
    return param_parse(param, text, &preset->params.value[param->index], error);
}

bool preset_parse_edit(const Preset *preset, Edit *edit, const char *key, const char *text,
                       const char *relative_to, Error *error)
{
    if (edit->last_tick &&
        (text_same_name(key, "add") || text_same_name(key, "paint") || text_same_name(key, "seed")))
        return error_input(error, "%s needs a single tick, since it cannot be ramped", key);
    if (!text_same_name(key, "add"))
        return edit_parse(edit, preset->world, key, text, error);
    edit->kind = EDIT_ADD;
    edit->agents = preset_find_agents(preset, text, relative_to, error);
    return edit->agents != NULL;
}

static Params params_and_ramps_at(const Preset *preset, uint64_t tick, Ramps *ramps)
{
    Params params = preset->params;
    ramps->count = 0;
    for (size_t i = 0; i < preset->schedule.count; i++) {
        if (preset->schedule.edit[i].tick <= tick)
            ramps_apply(ramps, &preset->schedule.edit[i], &params);
    }
    ramps_advance(ramps, tick, &params);
    return params;
}

Params preset_params_at(const Preset *preset, uint64_t tick)
{
    Ramps ramps;
    return params_and_ramps_at(preset, tick, &ramps);
}

uint64_t preset_seed_at(const Preset *preset, uint64_t tick)
{
    uint64_t seed = preset->seed;
    for (size_t i = 0; i < preset->schedule.count; i++) {
        const Edit *edit = &preset->schedule.edit[i];
        if (edit->kind == EDIT_RESEED && edit->tick <= tick)
            seed = edit->seed;
    }
    return seed;
}

static bool is_redundant(const Preset *preset, const Edit *edit, uint64_t now)
{
    Ramps ramps;
    if (edit->kind == EDIT_SET && edit->tick >= now)
        return params_and_ramps_at(preset, edit->tick, &ramps).value[edit->param->index] ==
                   edit->value &&
               !ramps_include(&ramps, edit->param) &&
               (edit->tick == now || schedule_has(&preset->schedule, edit));
    return schedule_has(&preset->schedule, edit);
}

/* Only a run folder has a run.ini to replay from tick 0, so a checkpoint file gets no such hint. */
static bool past_tick_error(const Preset *preset, uint64_t now, Error *error)
{
    if (strcmp(basename(preset->name), "run.ini") != 0)
        return error_input(error, "the run is already at tick %" PRIu64, now);
    return error_input(error,
                       "the run is already at tick %" PRIu64
                       " (to change its past, run it again from the start: give this --set to "
                       "'ecotone run %s')",
                       now, path_for_shell(preset->name).text);
}

static bool apply_assignment(Preset *preset, char *key, uint64_t now, Error *error)
{
    char *value = strchr(key, '=');
    if (!value)
        return error_input(error, "expected KEY=VALUE or KEY@TICK=VALUE");
    *value++ = '\0';
    char *tick = strchr(key, '@');
    if (!tick && now == NOT_GIVEN)
        return preset_set(preset, text_trim(key), text_unquote(text_trim(value)), LINE_COMMAND,
                          error);

    Edit edit = {.tick = now, .line = LINE_COMMAND};
    if (tick) {
        *tick++ = '\0';
        if (!edit_parse_ticks(tick, &edit.tick, &edit.last_tick, error))
            return error_at(error, "the tick");
    }
    if (!preset_parse_edit(preset, &edit, text_trim(key), text_unquote(text_trim(value)), NULL,
                           error))
        return false;
    if (now != NOT_GIVEN && is_redundant(preset, &edit, now))
        return true;
    if (now != NOT_GIVEN && edit.tick < now)
        return past_tick_error(preset, now, error);
    if (!schedule_insert(&preset->schedule, preset->schedule.count, edit, error))
        return false;
    if (now != NOT_GIVEN) /* is_redundant needs a sorted schedule */
        schedule_sort(&preset->schedule);
    return true;
}

bool preset_assign(Preset *preset, const char *assignment, uint64_t now, Error *error)
{
    char *copy = strdup(assignment);
    bool assigned = copy ? apply_assignment(preset, copy, now, error) : error_no_memory(error);
    free(copy);
    return assigned || error_at(error, "--set %s", assignment);
}

static bool error_at_line(const Preset *preset, int line, Error *error)
{
    if (line == LINE_COMMAND)
        return error_at(error, "--set");
    if (line == LINE_NONE)
        return error_at(error, "%s", preset->name);
    return error_at(error, "%s:%d", preset->name, line);
}

static bool check_edit(const Preset *preset, size_t position, Error *error)
{
    const Edit *edit = &preset->schedule.edit[position];
    const Edit *duplicate = schedule_overrider(&preset->schedule, position);
    if (duplicate && duplicate->line > 0) {
        error_input(error, "%s is given twice for tick %" PRIu64 " (first on line %d)",
                    edit->param ? edit->param->name : "seed", edit->tick, edit->line);
        return error_at_line(preset, duplicate->line, error);
    }
    if (edit_has_file(edit))
        return agent_file_check(edit->agents, &preset->params, error);
    if (edit->kind != EDIT_PAINT)
        return true;
    WorldPlan plan = world_plan(preset->world, &preset->params);
    return stroke_is_inside(&edit->stroke, plan.width, plan.height, error) ||
           error_at_line(preset, edit->line, error);
}

/* Checks the value that an edit has just set, and the last value of a ramp. */
static bool check_edit_range(const World *world, const Params *params, const Edit *edit,
                             Error *error)
{
    if (!world_check_range(world, params, edit->param, error))
        return false;
    if (edit->kind != EDIT_RAMP)
        return true;
    Params at_end = *params;
    at_end.value[edit->param->index] = edit->ramp.to;
    return world_check_range(world, &at_end, edit->param, error);
}

bool preset_check(Preset *preset, Error *error)
{
    Params params = preset->params;
    Ramps ramps;
    ramps.count = 0;
    const Param *bad_param = NULL;
    if (!world_check(preset->world, &params, &bad_param, error))
        return bad_param && error_at_line(preset, preset->line[bad_param->index], error);

    const Schedule *schedule = &preset->schedule;
    schedule_sort(&preset->schedule);
    for (size_t i = 0; i < schedule->count; i++) {
        const Edit *edit = &schedule->edit[i];
        if (!check_edit(preset, i, error))
            return false;
        ramps_apply(&ramps, edit, &params);
        if (edit->param && !check_edit_range(preset->world, &params, edit, error))
            return error_at_line(preset, edit->line, error);
        uint64_t next_tick = i + 1 < schedule->count ? edit[1].tick : NOT_GIVEN;
        if (next_tick == edit->tick)
            continue;
        if (!world_check(preset->world, &params, &bad_param, error)) {
            error_at(error, "at tick %" PRIu64, edit->tick);
            return error_at_line(preset, edit->line, error);
        }
        int line = 0;
        if (!ramps_check_before(&ramps, next_tick, preset->world, &params, &line, error))
            return error_at_line(preset, line, error);
    }
    return preset_update_strains(preset, error);
}

bool preset_load_world(const Preset *preset, int architecture, Error *error)
{
    const World *world = preset->world;
    return !world->load || world->load(world_base(world), preset->name, architecture, error);
}

uint64_t preset_fresh_seed(void)
{
    uint32_t bits = 0;
    if (getentropy(&bits, sizeof bits) != 0)
        abort(); /* every Linux since 3.17 has it */
    return bits % SEED_STRIDE;
}

bool preset_stop(const Preset *preset, uint64_t *stop, Error *error)
{
    *stop = preset->ticks;
    if (preset->generations == NOT_GIVEN)
        return true;
    WorldPlan plan = world_plan(preset->world, &preset->params);
    if (plan.generations == 0)
        return error_input(error, "%s has no generations (use --ticks)", preset->world->name);
    if (plan.generation_ticks == 0)
        return error_input(error, "this run's first generation never ends (use --ticks)");
    uint64_t generations = MIN(preset->generations, MAX_TICK / plan.generation_ticks);
    *stop = MIN(*stop, generations * plan.generation_ticks);
    return true;
}

uint64_t preset_headless_stop(const Preset *preset)
{
    uint64_t stop = NOT_GIVEN;
    Error ignored;
    preset_stop(preset, &stop, &ignored);
    WorldPlan plan = world_plan(preset->world, &preset->params);
    if (stop == NOT_GIVEN)
        stop = plan.generation_ticks ? plan.generations * plan.generation_ticks : FALLBACK_TICKS;
    return MIN(stop, MAX_TICK);
}

const AgentFile *preset_find_agents(const Preset *preset, const char *name, const char *relative_to,
                                    Error *error)
{
    for (size_t i = 0; i < preset->held_count; i++) {
        if (strcmp(agents_reference(preset->held[i]).text, name) == 0)
            return preset->held[i];
    }
    int folder_length =
        !relative_to || *name == '/' ? 0 : (int)(basename(relative_to) - relative_to);
    return agent_csv_read(
        preset->world,
        path_format("%.*s%s", folder_length, folder_length ? relative_to : "", name).text, error);
}

bool preset_holds_agents(const Preset *preset, const AgentFile *file)
{
    for (size_t i = 0; i < preset->held_count; i++) {
        if (preset->held[i] == file)
            return true;
    }
    return false;
}

bool preset_hold_agents(Preset *preset, const AgentFile *file, Error *error)
{
    if (preset_holds_agents(preset, file))
        return true;
    const AgentFile **grown =
        reallocarray(preset->held, preset->held_count + 1, sizeof(AgentFile *));
    if (!grown)
        return error_no_memory(error);
    preset->held = grown;
    preset->held[preset->held_count++] = file;
    return true;
}

bool preset_update_strains(Preset *preset, Error *error)
{
    StrainNames names = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < preset->held_count; i++)
        ok = strain_names_add(&names, preset->held[i], error);
    for (size_t i = 0; ok && i < preset->schedule.count; i++) {
        const Edit *edit = &preset->schedule.edit[i];
        ok = !edit_has_file(edit) || strain_names_add(&names, edit->agents, error);
    }
    const World *world = ok ? world_with_strains(world_base(preset->world), &names, error) : NULL;
    if (!world || world == preset->world)
        return world != NULL;
    preset->world = world;
    return !*preset->until.text || /* a new strain may have moved its column */
           condition_parse(&preset->until, world, preset->until.text, error);
}
