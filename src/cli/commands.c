#include "cli/commands.h"

#include "base/signals.h"
#include "base/version.h"

#include <signal.h>

const CommandRow command_rows[] = {
    {NULL, "[SOURCE]", FOR_WATCH, "watch and steer a run; with no SOURCE, open the preset menu",
     "ecotone hunt --set handling_ticks=10", command_watch},
    {"new", "NAME", FOR_NEW, "write NAME.c, a world of your own to edit and run",
     "ecotone new mine --from wolfsheep", command_new},
    {"run", "SOURCE", FOR_RUN, "run without a screen, and write statistics as CSV",
     "ecotone run predprey --seed 1 --set prey_death@500=0.4 > stats.csv", command_run},
    {"sweep", "SOURCE", FOR_SWEEP,
     "run every combination of parameter values, and summarise the results",
     "ecotone sweep predprey --vary prey_death=0.1:0.5:0.1 --replicates 5 --out deaths",
     command_sweep},
    {"duel", "DIR", FOR_DUEL,
     "play the prey of a run's generations against the predators of each generation",
     "ecotone duel study --samples 8", command_duel},
    {"plot", "DIR...", FOR_PLOT,
     "draw the plots of a run folder or a sweep, or overlay several runs",
     "ecotone plot study --format pdf", command_plot},
    {"dump", "SOURCE", FOR_DUMP, "write every agent or occupied cell as CSV, genes included",
     "ecotone dump study --generations 100 > flock.csv", command_dump},
    {"lineage", "SOURCE", FOR_LINEAGE, "write who descends from whom, as CSV or as Newick trees",
     "ecotone lineage hunt --seed 1 --generations 20 > phylogeny.csv", command_lineage},
    {"film", "SOURCE", FOR_FILM, "draw a run as an animated GIF, or as numbered stills",
     "ecotone film hunt --ticks 600 --every 2 --out hunt.gif", command_film},
    {"status", "DIR", FOR_STATUS,
     "say whether a run or a sweep is alive, how far it is, and what has failed",
     "ecotone status deaths", command_status},
    {"list", "[WORLD]", FOR_LIST, "show the presets, or a world's parameters and columns",
     "ecotone list boids", command_list},
    {"verify", "[WORLD]", FOR_VERIFY,
     "check that every back end and thread count gives identical results on this machine",
     "ecotone verify --device 1", command_verify},
    {"bench", "[WORLD]", FOR_BENCH,
     "measure this machine's speed for each world, size and back end",
     "ecotone bench predprey --threads 4", command_bench},
    {0},
};

static void print_entry(const char *prefix, const char *name, const char *arg, const char *help)
{
    enum { HELP_COLUMN = 27 };
    int used =
        printf("  %s%s%s%s", prefix, name ? name : "", name && arg ? " " : "", arg ? arg : "");
    if (used >= HELP_COLUMN)
        used = printf("\n") - 1;
    printf("%*s", HELP_COLUMN - used, "");
    cli_wrap(help, HELP_COLUMN);
}

static void print_help(const CommandRow *command)
{
    puts("Usage:");
    for (const CommandRow *row = command_rows; row->execute; row++) {
        if (row->kind == command->kind || !command->name)
            print_entry("ecotone ", row->name, row->operand, row->help);
    }
    if (command->kind & FOR_SOURCES)
        puts("\nSOURCE is the name of a preset, a preset file, a checkpoint, a run folder or "
             "a\nworld in one file, FILE.c.");
    puts("\nOptions:");
    for (const OptionRow *row = option_rows; row->name; row++) {
        if (row->commands & command->kind)
            print_entry("--", row->name, row->argument, row->help);
    }
    printf(
        "\nExample:\n  %s\n\nThe manual: ecotone(1), ecotone-experiments(7), ecotone-worlds(7),\n"
        "ecotone-rules(7), ecotone(5).\n",
        command->example);
}

static bool execute(const CommandRow *command, const Options *options, Error *error)
{
    if (options->help)
        print_help(command);
    else if (options->version)
        puts("ecotone " ECOTONE_VERSION);
    else if (!command->execute(options, error))
        return false;
    return cli_flush_output(error) || signals_received();
}

int cli_execute(const CommandRow *command, int argc, char **argv)
{
    signal(SIGPIPE, SIG_DFL); /* `| head` must end us quietly, even if the parent ignores SIGPIPE */
    signal(SIGXFSZ, SIG_IGN); /* a file size limit becomes a write error, like a full disk */
    Options options;
    Error error;
    bool done = options_parse(&options, command_rows, command->kind, argc, argv, &error) &&
                execute(command, &options, &error);
    options_free(&options);
    if (!done) {
        cli_message("%s", error.text);
        return (int)error.status;
    }
    return signals_received() ? 128 + signals_received() : STATUS_DONE;
}
