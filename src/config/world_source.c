#include "config/world_source.h"

#include "base/files.h"
#include "language/embedded.h"
#include "worlds/custom/custom.h"
#include "worlds/registry.h"

#include <stdlib.h>

#define EXTENSION ".c"

bool world_source_is_file(const char *name)
{
    const char *extension = strrchr(name, '.');
    return extension && strcmp(extension, EXTENSION) == 0 && !path_is_folder(name);
}

/* A world's name is written into presets and plot scripts, so it has only safe characters. */
static ShortText name_of(const char *file)
{
    const char *extension = strrchr(file, '.');
    return text_format("%.20s%s", path_stem(file).text, extension ? EXTENSION : "");
}

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Makes the text what a preset's [source] would read back as, so that both give one world. It drops
 * a byte order mark, unifies line ends, and replaces no-break spaces and bytes that are not UTF-8.
 */
static bool put_normalised(const void *context, FILE *file)
{
    const char *text = context;
    const char *valid_end = text;
    char last = '\0';
    for (text += starts_with(text, "\xef\xbb\xbf") ? 3 : 0; *text; text++) {
        if (text >= valid_end)
            valid_end = text + text_utf8_length(text, strlen(text));
        bool is_no_break = starts_with(text, "\xc2\xa0");
        last = text == valid_end ? '?' : is_no_break ? ' ' : *text == '\r' ? '\n' : *text;
        text += is_no_break || starts_with(text, "\r\n");
        fputc(last, file);
    }
    fputs(last == '\n' ? "" : "\n", file);
    return true;
}

const World *world_source_read(const char *path, Error *error)
{
    size_t size = 0;
    char *text = file_read(&working_directory, path, MAX_SOURCE_BYTES, &size, error);
    char *source = NULL;
    if (text && strlen(text) < size)
        error_input(error, "%s: this is not UTF-8 text (save it as UTF-8)", path);
    else if (text)
        source = file_write_to_string(put_normalised, text, &size, error);
    const World *world = source ? custom_world(name_of(path).text, path, source, error) : NULL;
    free(source);
    free(text);
    return world;
}

const World *world_source_build(const char *path, Error *error)
{
    const World *world = world_source_read(path, error);
    if (world)
        custom_world_trust(world);
    return world && world->load(world, path, 0, error) ? world : NULL;
}

static const Example *find_example(const char *name)
{
    for (const Example *example = embedded_examples; example->name; example++) {
        if (text_same_name(name, example->name))
            return example;
    }
    return NULL;
}

const char *world_source_example(const char *name)
{
    return find_example(name) ? find_example(name)->source : NULL;
}

const World *world_source_find(const char *name, const char *source, const char *preset_path,
                               Error *error)
{
    const Example *example = find_example(name);
    if (source)
        return custom_world(name_of(name).text, name_of(name).text, source, error);
    if (example)
        return custom_world(example->name, example->name, example->source, error);
    if (!world_source_is_file(name))
        return registry_find(name, error);
    int folder_length = *name == '/' ? 0 : (int)(basename(preset_path) - preset_path);
    return world_source_read(path_format("%.*s%s", folder_length, preset_path, name).text, error);
}
