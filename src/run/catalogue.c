#include "run/catalogue.h"

#include "run/preset_file.h"
#include "worlds/registry.h"

#include <stdlib.h>
#include <unistd.h>

static bool parse_built_in(Preset *preset, const BuiltIn *built_in, Error *error)
{
    return preset_parse(preset, built_in->name, built_in->text, strlen(built_in->text), error);
}

static int rank(const Preset *preset)
{
    int position = 0;
    while (worlds[position] != preset->world)
        position++;
    return 2 * position + (strcmp(preset->name, preset->world->showcase) != 0);
}

static int compare_presets(const void *first, const void *second)
{
    const Preset *a = first;
    const Preset *b = second;
    return rank(a) != rank(b) ? rank(a) - rank(b) : strcmp(a->name, b->name);
}

bool catalogue_open(Catalogue *catalogue, Error *error)
{
    size_t count = 0;
    while (built_ins[count].name)
        count++;
    *catalogue = (Catalogue){.preset = calloc(count + 1, sizeof(Preset))};
    if (!catalogue->preset)
        return error_no_memory(error);
    for (; catalogue->count < count; catalogue->count++) {
        if (!parse_built_in(&catalogue->preset[catalogue->count], &built_ins[catalogue->count],
                            error)) {
            catalogue_close(catalogue);
            return false;
        }
    }
    qsort(catalogue->preset, count, sizeof(Preset), compare_presets);
    return true;
}

void catalogue_close(Catalogue *catalogue)
{
    for (size_t i = 0; i < catalogue->count; i++)
        preset_free(&catalogue->preset[i]);
    free(catalogue->preset);
    *catalogue = (Catalogue){0};
}

const BuiltIn *catalogue_find(const char *name)
{
    for (const BuiltIn *built_in = built_ins; built_in->name; built_in++) {
        if (text_same_name(name, built_in->name))
            return built_in;
    }
    return NULL;
}

bool catalogue_load(Preset *preset, const char *source, Error *error)
{
    const BuiltIn *built_in = catalogue_find(source);
    if (built_in)
        return parse_built_in(preset, built_in, error);
    if (strpbrk(source, "./") || access(source, F_OK) == 0)
        return preset_read(preset, source, error);

    *preset = (Preset){0};
    Nearest nearest = {.typed = source};
    for (built_in = built_ins; built_in->name; built_in++)
        nearest_offer(&nearest, built_in->name);
    return error_input(
        error,
        "there is no preset or file '%.200s' (did you mean '%s'? 'ecotone list' shows them all)",
        source, nearest.best);
}
