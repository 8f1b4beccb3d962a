/* `ecotone list`: prints the presets, or one world's parameters, columns and brushes. */
#include "cli/commands.h"
#include "config/catalogue.h"

static bool list_presets(Error *error)
{
    Catalogue catalogue;
    if (!catalogue_open(&catalogue, error))
        return false;
    for (size_t i = 0; i < catalogue.count; i++) {
        const Preset *preset = &catalogue.listing[i].preset;
        char heading[PATH_MAX];
        if (catalogue_heading(&catalogue, i, heading, sizeof heading)) {
            fputs(i ? "\n" : "", stdout);
            cli_wrap(heading, 0);
        }
        fputs("  ", stdout);
        text_print(stdout, preset->name);
        printf("%*s", MAX(17 - (int)strlen(preset->name), 1), "");
        cli_wrap(preset->description ? preset->description : "", 19);
    }
    catalogue_close(&catalogue);
    return true;
}

static void list_params(const World *world, ParamTiming timing, const char *heading)
{
    EACH_ROW (param, world->params) {
        if (param->timing != timing)
            continue;
        if (heading)
            printf("\n%s\n", heading);
        heading = NULL;
        printf("  %s = %s%s%s  (%s)\n", param->name, param_format(param, param->initial).text,
               *param->unit ? " " : "", param->unit, param_format_range(param).text);
        cli_wrap(param->help, printf("      "));
    }
}

static void list_world(const World *world)
{
    printf("%s: ", world->name);
    text_print(stdout, world->summary);
    putchar('\n');
    list_params(world, LIVE, "Parameters that may change during a run:");
    list_params(world, AT_START, "Parameters that are fixed at the start:");
    puts("\nColumns:");
    cli_wrap("ticks that have run", printf("  %-25s", "tick"));
    for (size_t i = 0; i < world->columns.count; i++)
        cli_wrap(world->columns.row[i].help, printf("  %-24s ", world->columns.row[i].name));
    fputs("\nBrushes for paint:", stdout);
    for (const char *const *brush = world->brushes->names; *brush; brush++)
        printf(" %s", *brush);
    putchar('\n');
}

bool command_list(const Options *options, Error *error)
{
    if (!options->request.source)
        return list_presets(error);
    const World *world = catalogue_find_world(options->request.source, error);
    if (world)
        list_world(world);
    return world != NULL;
}
