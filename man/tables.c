/* A filter that rewrites the tables in a manual page from the program's own. A table lies between
 * the roff comments "begin NAME" and "end"; a world's are named as in "begin params boids". */
#include "cli/commands.h"
#include "config/catalogue.h"
#include "core/dump.h"
#include "tui/state/key_bindings.h"
#include "worlds/registry.h"

#include <stdlib.h>

/* A hyphen in a name must be roff's minus, or it could not be searched for or pasted. */
static void put_name(const char *text)
{
    for (; *text; text++)
        printf(*text == '-' ? "\\%c" : "%c", *text);
}

static void begin_entry(const char *prefix, const char *name)
{
    fputs(".TP\n\\fB", stdout);
    put_name(prefix);
    put_name(name);
    fputs("\\fR", stdout);
}

static void end_entry(const char *argument, const char *help)
{
    if (argument)
        printf(" \\fI%s\\fR", argument);
    printf("\n%s\n", help);
}

static void put_commands(void)
{
    for (const CommandRow *row = command_rows; row->execute; row++) {
        begin_entry(row->name ? "ecotone " : "ecotone", row->name ? row->name : "");
        end_entry(row->operand, row->help);
    }
}

static void put_options(void)
{
    for (const OptionRow *row = option_rows; row->name; row++) {
        begin_entry("--", row->name);
        end_entry(row->argument, row->help);
    }
}

static void put_keys(KeyContext context)
{
    for (const KeyRow *row = key_rows; row->label; row++) {
        if ((row->contexts & context) && row->help) {
            if (row->group)
                printf(".SS Keys: %s\n", row->group);
            printf(".TP 12\n\\fB");
            put_name(row->label);
            printf("\\fR\n%s\n", row->help);
        }
    }
}

static bool put_presets(Error *error)
{
    Catalogue catalogue;
    if (!catalogue_open(&catalogue, error))
        return false;
    for (size_t i = 0; i < catalogue.count && !catalogue.listing[i].preset.world->source; i++) {
        const Preset *preset = &catalogue.listing[i].preset;
        begin_entry("", preset->name);
        printf(" (%s)\n%s.\n%s\n", preset->world->name, preset->description, preset->expect);
    }
    catalogue_close(&catalogue);
    return true;
}

static void put_params(const World *world)
{
    EACH_ROW (param, world->params) {
        begin_entry("", param->name);
        printf(" = %s%s%s (", param_format(param, param->initial).text, *param->unit ? " " : "",
               param->unit);
        if (param->at_most)
            printf("%s to %s", param->at_least ? param->at_least : text_of_real(param->min).text,
                   param->at_most);
        else
            fputs(param_format_range(param).text, stdout);
        printf("%s)\n%s\n", param->timing == LIVE ? "; live" : "", param->help);
    }
}

static void put_columns(const World *world)
{
    for (size_t i = 0; i < world->columns.count; i++) {
        begin_entry("", world->columns.row[i].name);
        end_entry(NULL, world->columns.row[i].help);
    }
}

static void put_dump_columns(const World *world)
{
    DumpColumns columns;
    dump_find_columns(&columns, world);
    for (size_t i = 0; i < columns.count; i++) {
        begin_entry("", columns.column[i]->matrix ? "OUTPUT_INPUT" : columns.column[i]->name);
        end_entry(NULL, columns.column[i]->help);
    }
}

static bool put_table(const char *name, const char *world_name, Error *error)
{
    enum { COMMANDS, OPTIONS, MENU_KEYS, WORLD_KEYS, PRESETS, PARAMS, COLUMNS, DUMP_COLUMNS };
    static const char *const names[] = {"commands", "options", "menu-keys", "world-keys", "presets",
                                        "params",   "columns", "dump",      NULL};
    int table = 0;
    if (!text_to_choice(name, names, "table", &table, error))
        return false;
    if (table == PRESETS)
        return put_presets(error);
    if (table >= PARAMS) {
        const World *world = registry_find(world_name, error);
        if (world)
            (table == PARAMS    ? put_params
             : table == COLUMNS ? put_columns
                                : put_dump_columns)(world);
        return world != NULL;
    }
    if (table == COMMANDS)
        put_commands();
    else if (table == OPTIONS)
        put_options();
    else
        put_keys(table == MENU_KEYS ? IN_MENU : IN_ANY | IN_SWEEP);
    return true;
}

int main(void)
{
    char line[4096];
    for (bool in_table = false; fgets(line, sizeof line, stdin);) {
        in_table = in_table && strcmp(line, ".\\\" end\n") != 0;
        if (!in_table)
            fputs(line, stdout);
        char name[32];
        char world[32] = "";
        if (sscanf(line, ".\\\" begin %31s %31s", name, world) < 1)
            continue;
        Error error;
        if (!put_table(name, world, &error)) {
            cli_message("%s", error.text);
            return EXIT_FAILURE;
        }
        in_table = true;
    }
    return EXIT_SUCCESS;
}
