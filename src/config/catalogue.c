#include "config/catalogue.h"

#include "config/preset_file.h"
#include "config/world_source.h"
#include "language/embedded.h"
#include "worlds/registry.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#define EXTENSION ".ini"

static Path user_folder(void)
{
    return path_of_user("XDG_CONFIG_HOME", ".config");
}

Path catalogue_own_path(const char *name)
{
    return path_join(user_folder().text, path_format("%s" EXTENSION, name).text);
}

static bool parse_built_in(Preset *preset, const BuiltIn *built_in, Error *error)
{
    return preset_parse(preset, built_in->name, built_in->text, strlen(built_in->text), error);
}

/* With no world, this fails and leaves the error as it is. */
static bool load_world(Preset *preset, const World *world, const char *name, Error *error)
{
    *preset = (Preset){0};
    if (world && preset_of_world(preset, world, name, error) &&
        text_copy(&preset->description, world->summary, error))
        return true;
    preset_free(preset);
    return false;
}

static bool load_example(Preset *preset, const char *name, Error *error)
{
    const World *world = world_source_find(name, NULL, "", error);
    return load_world(preset, world, world ? world->name : name, error);
}

static int sort_key(const Preset *preset)
{
    int position = 0;
    while (worlds[position] != preset->world)
        position++;
    return 2 * position + (strcmp(preset->name, preset->world->main_preset) != 0);
}

static int compare_listings(const void *first, const void *second)
{
    const Preset *a = &((const Listing *)first)->preset;
    const Preset *b = &((const Listing *)second)->preset;
    return sort_key(a) != sort_key(b) ? sort_key(a) - sort_key(b) : strcmp(a->name, b->name);
}

static int is_preset_file(const struct dirent *entry)
{
    const char *extension = strrchr(entry->d_name, '.');
    return entry->d_name[0] != '.' && extension && strcmp(extension, EXTENSION) == 0;
}

static bool list_user_preset(Listing *listing, const char *file, Error *error)
{
    Preset *preset = &listing->preset;
    Error read_error;
    listing->path = strdup(path_join(user_folder().text, file).text);
    if (listing->path && !(preset_read(preset, &working_directory, listing->path, &read_error) &&
                           preset_check(preset, &read_error))) {
        free(preset->description);
        preset->description = strdup(read_error.text);
    }
    free(preset->name);
    preset->name = strndup(file, strlen(file) - strlen(EXTENSION));
    return (listing->path && preset->name) || error_no_memory(error);
}

bool catalogue_open(Catalogue *catalogue, Error *error)
{
    size_t built_in_count = 0;
    while (built_ins[built_in_count].name)
        built_in_count++;
    size_t example_count = 0;
    while (embedded_examples[example_count].name)
        example_count++;
    struct dirent **files = NULL;
    int user_count = scandir(user_folder().text, &files, is_preset_file, versionsort);
    *catalogue = (Catalogue){
        calloc(built_in_count + example_count + (size_t)MAX(user_count, 1), sizeof(Listing))};
    bool ok = catalogue->listing != NULL;
    if (!ok)
        error_no_memory(error);
    for (; ok && catalogue->count < built_in_count; catalogue->count++)
        ok = parse_built_in(&catalogue->listing[catalogue->count].preset,
                            &built_ins[catalogue->count], error);
    if (ok)
        qsort(catalogue->listing, built_in_count, sizeof(Listing), compare_listings);
    for (size_t i = 0; ok && i < example_count; i++)
        ok = load_example(&catalogue->listing[catalogue->count++].preset, embedded_examples[i].name,
                          error);
    for (int i = 0; i < user_count; i++) {
        ok = ok &&
             list_user_preset(&catalogue->listing[catalogue->count++], files[i]->d_name, error);
        free(files[i]);
    }
    free(files);
    if (!ok)
        catalogue_close(catalogue);
    return ok;
}

void catalogue_close(Catalogue *catalogue)
{
    for (size_t i = 0; i < catalogue->count; i++) {
        preset_free(&catalogue->listing[i].preset);
        free(catalogue->listing[i].path);
    }
    free(catalogue->listing);
    *catalogue = (Catalogue){0};
}

const char *catalogue_heading(const Catalogue *catalogue, size_t position, char *text, size_t size)
{
    const Listing *listing = &catalogue->listing[position];
    const World *world = listing->preset.world;
    if (listing->path ? listing[-1].path != NULL
                      : position > 0 &&
                            (listing[-1].preset.world == world || listing[-1].preset.world->source))
        return NULL;
    if (listing->path)
        snprintf(text, size, "your own, in %.*s", (int)size - 20, user_folder().text);
    else if (world->source)
        snprintf(text, size, "worlds in one file, which 'ecotone new NAME --from EXAMPLE' copies");
    else
        snprintf(text, size, "%s: %s", world->name, world->summary);
    return text;
}

const BuiltIn *catalogue_find(const char *name)
{
    for (const BuiltIn *built_in = built_ins; built_in->name; built_in++) {
        if (text_same_name(name, built_in->name))
            return built_in;
    }
    return NULL;
}

const World *catalogue_find_world(const char *name, Error *error)
{
    if (world_source_is_file(name))
        return world_source_build(name, error);
    const World *world = world_source_find(name, NULL, "", error);
    Preset preset;
    if (!world && catalogue_load(&preset, name, &(Error){0})) {
        error_input(error, "%s is a preset, not a world (its world is '%s')", name,
                    preset.world->name);
        preset_free(&preset);
    }
    return world;
}

bool catalogue_load(Preset *preset, const char *source, Error *error)
{
    const BuiltIn *built_in = catalogue_find(source);
    if (built_in)
        return parse_built_in(preset, built_in, error);
    if (!path_exists(source) && !strchr(source, '/') &&
        path_exists(catalogue_own_path(source).text))
        return preset_read(preset, &working_directory, catalogue_own_path(source).text, error);
    if (world_source_is_file(source))
        return load_world(preset, world_source_build(source, error), source, error);
    if (strpbrk(source, "./") || path_exists(source))
        return preset_read(preset, &working_directory, source, error);
    if (world_source_example(source))
        return load_example(preset, source, error);

    *preset = (Preset){0};
    Catalogue catalogue;
    if (!catalogue_open(&catalogue, error))
        return false;
    Path file = path_format("%s" EXTENSION, source);
    if (!path_exists(file.text))
        file = path_format("%s.c", source);
    ClosestName closest = {source, path_exists(file.text) ? file.text : NULL};
    for (size_t i = 0; i < catalogue.count; i++)
        closest_name_offer(&closest, catalogue.listing[i].preset.name);
    error_input(error, "there is no preset or file '%.200s' (%s'ecotone list' shows the presets)",
                source, closest_name_suggestion(&closest).text);
    catalogue_close(&catalogue);
    return false;
}

bool catalogue_add(const Preset *preset, ShortText *name, Path *path, Error *error)
{
    Directory folder;
    if (!directory_make(&folder, &working_directory, user_folder().text, error))
        return error_at(error, "cannot save under XDG_CONFIG_HOME or HOME");
    directory_close(&folder);
    FILE *file = NULL;
    errno = EEXIST;
    for (int number = 1; !file && errno == EEXIST; number++) {
        snprintf(name->text, sizeof name->text, "%.20s-%d", path_stem(preset->name).text, number);
        *path = catalogue_own_path(name->text);
        file = fopen(path->text, "wxe");
    }
    if (file)
        preset_write(preset, file);
    if (file && file_close(file))
        return true;
    error_failed(error, "%s: %s", path->text, strerror(errno));
    if (file)
        unlink(path->text);
    return false;
}
