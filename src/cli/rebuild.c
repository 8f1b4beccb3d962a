#include "cli/rebuild.h"

#include "config/catalogue.h"
#include "store/run_source.h"
#include "worlds/custom/custom.h"

/* Adds an assignment to the request, unless the new world refuses it. */
static void carry_over(Rebuild *rebuild, Preset *preset, const char *assignment)
{
    Request *request = &rebuild->request;
    Preset changed;
    Error cause;
    if (request->assignment_count < COUNT_OF(rebuild->assignments) &&
        preset_copy(&changed, preset, &cause)) {
        if (preset_assign(&changed, assignment, NOT_GIVEN, &cause) &&
            preset_check(&changed, &cause)) {
            rebuild->assignments[request->assignment_count++] = assignment;
            preset_free(preset);
            *preset = changed;
            return;
        }
        preset_free(&changed);
    }
    Error before = rebuild->notice;
    error_input(&rebuild->notice, "%.900s Dropped %.80s.", before.text, assignment);
}

/* A slider that is still at its default takes the new default. Scheduled changes are kept too. */
static void carry_settings(Rebuild *rebuild, Preset *preset, const World *old,
                           const Params *sliders)
{
    const Request before = rebuild->request;
    rebuild->request.assignments = rebuild->assignments;
    rebuild->request.assignment_count = 0;
    for (size_t i = 0; i < before.assignment_count; i++) {
        if (strchr(before.assignments[i], '@'))
            carry_over(rebuild, preset, before.assignments[i]);
    }
    EACH_ROW (param, old->params) {
        EditText *text = &rebuild->texts[param->index];
        snprintf(text->text, sizeof text->text, "%s=%s", param->name,
                 param_format(param, sliders->value[param->index]).text);
        if (sliders->value[param->index] != param->initial)
            carry_over(rebuild, preset, text->text);
    }
}

/* Pressing the key is consent to run the new source. The new run has no folder, as after a restart.
 */
bool rebuild_world(void *context, const Preset *running, const Params *sliders, uint64_t seed,
                   Error *error)
{
    Rebuild *rebuild = context;
    const char *source = rebuild->request.source;
    if (!running->world->source || !strchr(running->world->name, '.') ||
        source_kind(source) != SOURCE_PRESET)
        return error_input(
            error, "This run was not opened from a FILE.c, so there is nothing to rebuild.");
    Preset preset;
    if (!catalogue_load(&preset, source, error))
        return false;
    if (preset.world->source)
        custom_world_trust(world_base(preset.world));
    bool is_built =
        world_base(preset.world) != world_base(running->world)
            ? preset_load_world(&preset, 0, error)
            : error_input(error, "%s has not changed (r restarts it).", preset.world->name);
    if (is_built) {
        error_input(&rebuild->notice, "Rebuilt %s.", preset.world->name);
        carry_settings(rebuild, &preset, running->world, sliders);
        rebuild->request.out = NULL;
        rebuild->request.versus_count = 0;
        rebuild->request.has_seed = true;
        rebuild->request.seed = seed;
    }
    preset_free(&preset);
    return is_built;
}
