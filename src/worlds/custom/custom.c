#include "worlds/custom/custom.h"

#include "language/embedded.h"
#include "language/parser.h"
#include "language/translate.h"
#include "worlds/custom/description.h"

#include <stdlib.h>

typedef struct Known Known;
struct Known {
    CustomWorld world;
    Known *next;
};

/* The trial of edits uses every brush, and changes the seed. */
static void describe_trials(CustomWorld *world)
{
    Params params = world_defaults(&world->world);
    WorldPlan plan = world_plan(&world->world, &params);
    int brushes = world_brush_count(&world->world);
    char *end = stpcpy(world->edits_trial, "[tick 2]\nseed=2\n");
    for (int i = 0; i < brushes; i++)
        end += sprintf(end, "paint=%s %.3g %.3g %.3g\n", world->brushes.names[i],
                       plan.width * (i + 1) / (brushes + 1), plan.height / 2, plan.width / 20);
    world->trials[0] = (Trial){"defaults", MIN(plan.generation_ticks + 50, 2000), ""};
    world->trials[1] = (Trial){"edits", 6, world->edits_trial};
    world->workload = (Trial){"default", 100, ""};
    world->world.trials.row = world->trials;
    world->world.trials.count = COUNT_OF(world->trials);
    world->world.workloads.row = &world->workload;
    world->world.workloads.count = 1;
}

static bool describe(CustomWorld *world, Error *error)
{
    static const enum Shape shapes[] = {
        [ECO_GRID] = SHAPE_GRID, [ECO_PLANE] = SHAPE_PLANE, [ECO_CUBE] = SHAPE_CUBE};
    Model *model = &world->model;
    if (!model_parse(model, world->file, world->source, error) || !model_translate(model, error))
        return false;
    world->world = (World){world->name.text,
                           model->summary,
                           world->name.text,
                           .shape = shapes[model->shape],
                           .default_speed = 20,
                           .default_zoom = HUGE_VAL,
                           {model->param, model->param_count},
                           .source = world->source};
    for (const Example *example = embedded_examples; example->name; example++)
        world->is_example |= strcmp(example->source, world->source) == 0;
    custom_describe_layout(world);
    custom_describe_statistics(world);
    custom_describe_brushes(world);
    custom_describe_running(world);
    Params params = world_defaults(&world->world);
    if (!custom_describe_attributes(world, error) ||
        !world->world.check(&world->world, &params, error))
        return false;
    describe_trials(world);
    return true;
}

static Known *create(const char *name, const char *file, const char *source, Error *error)
{
    Known *known = calloc(1, sizeof *known);
    if (!known) {
        error_no_memory(error);
        return NULL;
    }
    CustomWorld *world = &known->world;
    world->name = text_format("%s", name);
    pthread_mutex_init(&world->load_lock, NULL);
    if (text_copy(&world->file, file, error) && text_copy(&world->source, source, error) &&
        describe(world, error))
        return known;
    model_free(&world->model);
    free(world->attributes);
    free(world->attribute_names);
    free(world->file);
    free(world->source);
    free(known);
    return NULL;
}

const World *custom_world(const char *name, const char *file, const char *source, Error *error)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static Known *newest;
    pthread_mutex_lock(&lock);
    Known *known = newest;
    while (known &&
           (strcmp(known->world.name.text, name) != 0 || strcmp(known->world.source, source) != 0))
        known = known->next;
    if (!known && (known = create(name, file, source, error))) {
        known->next = newest;
        newest = known;
    }
    pthread_mutex_unlock(&lock);
    return known ? &known->world.world : NULL;
}

void custom_world_trust(const World *world)
{
    ((CustomWorld *)world)->is_trusted = true;
}
