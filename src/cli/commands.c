#include "cli/commands.h"

#include <stdarg.h>

const CommandRow command_rows[] = {
    {NULL, "[SOURCE]", FOR_WATCH, "watch and steer; with no SOURCE, pick a preset from a menu",
     "ecotone hunt --set handling_ticks=10", command_watch},
    {"run", "SOURCE", FOR_RUN, "run without a screen, and write statistics as CSV",
     "ecotone run predprey --seed 1 --set prey_death@500=0.4 > stats.csv", command_run},
    {"plot", "DIR", FOR_PLOT, "draw a run folder's plots", "ecotone plot study --format pdf",
     command_plot},
    {"dump", "SOURCE", FOR_DUMP, "write every agent or occupied cell as CSV, genes included",
     "ecotone dump study --generations 100 > flock.csv", command_dump},
    {"list", "[WORLD]", FOR_LIST, "show the presets, or a world's parameters and columns",
     "ecotone list boids", command_list},
    {"verify", "[WORLD]", FOR_VERIFY,
     "check that every back end and thread count gives the same bits on this machine",
     "ecotone verify --device 1", command_verify},
    {0},
};

void cli_say(const char *format, ...)
{
    char line[1200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    fputs("ecotone: ", stderr);
    text_print(stderr, line);
    fputc('\n', stderr);
}

void cli_wrap(const char *text, int indent)
{
    for (int column = indent; *text; text += strspn(text, " ")) {
        int length = (int)strcspn(text, " ");
        if (column > indent && column + 1 + length > 80)
            column = printf("\n%*s", indent, "") - 1;
        char word[PATH_MAX];
        column += snprintf(word, sizeof word, "%s%.*s", column > indent ? " " : "", length, text);
        text_print(stdout, word);
        text += length;
    }
    putchar('\n');
}

static void print_entry(const char *before, const char *name, const char *after, const char *help)
{
    enum { HELP_COLUMN = 27 };
    int used = printf("  %s%s%s%s", before, name ? name : "", name && after ? " " : "",
                      after ? after : "");
    if (used >= HELP_COLUMN)
        used = printf("\n") - 1;
    printf("%*s", HELP_COLUMN - used, "");
    cli_wrap(help, HELP_COLUMN);
}

void cli_help(const CommandRow *command)
{
    puts("Usage:");
    for (const CommandRow *row = command_rows; row->perform; row++) {
        if (row == command || !command->name)
            print_entry("ecotone ", row->name, row->operand, row->help);
    }
    if (command->kind & FOR_SOURCES)
        puts("\nSOURCE is the name of a preset, a preset file, a checkpoint or a run folder.");
    puts("\nOptions:");
    for (const OptionRow *row = option_rows; row->name; row++) {
        if (row->commands & command->kind)
            print_entry("--", row->name, row->argument, row->help);
    }
    printf("\nExample:\n  %s\n\nThe manual is 'man ecotone', 'man ecotone-worlds' and 'man 5 "
           "ecotone'.\n",
           command->example);
}
