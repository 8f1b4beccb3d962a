/* Loads a one-file world's code, counts its ticks, and explains its faults. */
#include "base/path.h"
#include "language/trust.h"
#include "worlds/custom/crash_guard.h"
#include "worlds/custom/description.h"

#include <inttypes.h>
#include <stdlib.h>

extern const PhaseList custom_cpu;

static bool add_code(CustomWorld *world, int architecture, Error *error)
{
    for (const LoadedCode *code = world->code; code; code = code->next) {
        if (code->architecture == architecture)
            return true;
    }
    LoadedCode *code = calloc(1, sizeof *code);
    if (!code || !module_load(&code->module, &world->model, architecture ? TARGET_CUDA : TARGET_CPU,
                              architecture, error)) {
        free(code);
        return code ? false : error_no_memory(error);
    }
    if (!world->code && !world->is_example)
        trust_record(world->source);
    if (code->module.failed_check)
        *code->module.failed_check = crash_guard_fail;
    code->architecture = architecture;
    code->next = world->code;
    world->code = code;
    return true;
}

/* The CPU's code is always loaded: its compiler makes the stricter checks, and painting uses it. */
static bool load(const World *base, const char *origin, int architecture, Error *error)
{
    CustomWorld *world = (CustomWorld *)base;
    if (!world->code && !world->is_example && !world->is_trusted && !trust_is_given(world->source))
        return error_input(
            error,
            "%s: its world, %s, is code that you have not run before (read it first: "
            "'ecotone new NAME --from %s' copies it; then --trust runs it)",
            origin, base->name, path_for_shell(origin).text);
    crash_guard_install();
    pthread_mutex_lock(&world->load_lock);
    bool loaded = add_code(world, 0, error) && add_code(world, architecture, error);
    pthread_mutex_unlock(&world->load_lock);
    return loaded;
}

static uint64_t count_ticks(const Engine *engine, void *state, uint64_t expected)
{
    Custom *custom = state;
    uint64_t ticks = expected;
    engine->fetch(engine, &ticks, &custom->eco.totals->ticks, sizeof ticks);
    engine->fetch(engine, &custom->halted_item, &custom->eco.work->halted_item,
                  sizeof custom->halted_item);
    engine->wait(engine);
    custom->is_halted = ticks < expected;
    custom->halted_item = custom->is_halted ? custom->halted_item : 0;
    return ticks;
}

/* With `line` 0, this names the rule's first line. */
static bool blame(const Custom *custom, size_t item, int line, uint64_t tick, Error *error)
{
    const Model *model = &custom->world->model;
    return error_at(error, "%s:%d: %s failed at tick %" PRIu64, model->file,
                    line ? line : model->item[item].first->line,
                    item_title(model, &model->item[item]).text, tick);
}

static bool check_fault(const Engine *engine, const void *state, uint64_t tick, Error *error)
{
    static const char *const causes[] = {
        [ECO_BAD_POSITION] = "it used a position that is a NaN or an infinity",
        [ECO_ENDLESS_LOOP] =
            "its loops went round 100 million times for one agent or cell, so one may never end",
        [ECO_UNSTEADY_BIRTHS] =
            "its number of births depends on the ids of the children, which it may not",
        [ECO_TOO_MANY_AGENTS] = "its births would make more than a billion agents of one kind",
        [ECO_CRASH] = "it crashed, by using a bad pointer",
        [ECO_NULL_POINTER] = "it used a NULL pointer, as a search gives when it finds nobody",
        [ECO_BAD_INDEX] = "it used an index outside an array",
        [ECO_BAD_DIVISION] = "it divided an integer by zero",
        [ECO_OVERFLOW] = "it made a number, or a NaN, that does not fit in its integer"};
    const Custom *custom = state;
    uint64_t fault = 0;
    engine->fetch(engine, &fault, &custom->eco.work->fault, sizeof fault);
    engine->wait(engine);
    if (!fault)
        return true;
    EcoFault kind = (EcoFault)(fault >> 16 & 0xffff);
    uint16_t detail = (uint16_t)fault;
    if (kind == ECO_BAD_FIELD) {
        const ModelTable *table = &custom->world->model.table[detail >> 8];
        error_failed(error, "it made the field '%s' of %s a NaN or an infinity",
                     table->field[detail & 0xff].name, table->name);
    } else {
        error_failed(error, "%s", causes[kind]);
    }
    return blame(custom, (uint32_t) ~(fault >> 32), kind >= ECO_NULL_POINTER ? detail : 0, tick,
                 error);
}

static bool explain_growth(const void *state, uint64_t tick, Error *error)
{
    const Custom *custom = state;
    return custom->is_halted && blame(custom, custom->halted_item, 0, tick, error);
}

void custom_describe_running(CustomWorld *world)
{
    World *base = &world->world;
    for (size_t i = 0; i < world->model.death_cause_count; i++) {
        world->death_texts[i] = text_format("died (%.32s)", world->model.death_causes[i]);
        world->death_causes[i] = world->death_texts[i].text;
    }
    base->death_causes = world->death_causes;
    base->death_names = world->model.death_causes;
    base->cpu = &custom_cpu;
    base->load = load;
    base->count_ticks = count_ticks;
    base->check_fault = check_fault;
    base->explain_growth = explain_growth;
}
