/* `ecotone new`: writes the source of a world to start from. */
#include "base/files.h"
#include "cli/commands.h"
#include "config/world_source.h"
#include "language/embedded.h"
#include "store/run_source.h"
#include "sweep/plan_file.h"

#include <errno.h>
#include <unistd.h>

#define DEFAULT_EXAMPLE "wolfsheep"

static bool reject_built_in(const World *world, Error *error)
{
    char names[200] = "";
    for (const Example *example = embedded_examples; example->name; example++)
        snprintf(names + strlen(names), sizeof names - strlen(names), "%s%s", *names ? ", " : "",
                 example->name);
    return error_input(error, "%s is built in, and has no file to copy (the examples are %s)",
                       world->name, names);
}

/* Nothing is built here, so that source from someone else can be read before it is trusted. */
static const char *find_source(const char *from, Error *error)
{
    if (world_source_example(from))
        return world_source_example(from);
    const World *world = NULL;
    if (world_source_is_file(from)) {
        world = world_source_read(from, error);
    } else if (folder_holds_sweep(from)) {
        Sweep sweep;
        world = sweep_load(&sweep, from, error) ? sweep.base.world : NULL;
        sweep_free(&sweep);
    } else {
        RunSource source;
        world = run_source_load(&source, &(Request){from}, 0, error) ? source.preset.world : NULL;
        run_source_free(&source);
    }
    return world && (world->source || reject_built_in(world, error)) ? world->source : NULL;
}

static bool write_new_file(const char *path, const char *source, Error *error)
{
    FILE *file = fopen(path, "wxe");
    if (!file && errno == EEXIST)
        return error_input(error, "%s already exists (choose another name)", path);
    if (file)
        fputs(source, file);
    if (file && file_close(file))
        return true;
    error_failed(error, "%s: %s", path, strerror(errno));
    if (file)
        unlink(path);
    return false;
}

bool command_new(const Options *options, Error *error)
{
    const char *name = options->request.source;
    if (!name || !*basename(name))
        return error_input(error,
                           "new needs a NAME, as in 'ecotone new mine --from " DEFAULT_EXAMPLE "'");
    Path path = path_format("%s%s", name, world_source_is_file(name) ? "" : ".c");
    const char *source = find_source(options->from ? options->from : DEFAULT_EXAMPLE, error);
    if (!source)
        return error_at(error, "--from");
    if (!write_new_file(path.text, source, error))
        return false;
    cli_message("wrote %s", path.text);
    cli_message("edit it, and run it with: ecotone %s", path_for_shell(path.text).text);
    cli_message("there, R rebuilds it after an edit; 'man ecotone-rules' explains the language");
    return true;
}
