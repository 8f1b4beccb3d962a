/* Parses the command line. */
#pragma once

#include "cli/option_table.h"
#include "study/dump_selection.h"
#include "sweep/folder.h"

typedef struct {
    bool all, newick, summary;
} LineageOptions;

typedef struct {
    const char *stills, *colour; /* or NULL */
    uint64_t start;
    int size, fps;
    int view; /* an Angle */
} FilmOptions;

typedef struct {
    Request request;       /* request.source holds the operand, whether a SOURCE, DIR or WORLD */
    const char **operands; /* only `plot` can have more than one */
    size_t operand_count;
    SweepOptions sweep;
    DumpOptions dump;
    LineageOptions lineage;
    FilmOptions film;
    int samples;
    const char *format;
    const char *from, *against; /* or NULL */
    double bandwidth;           /* bytes per second */
    bool trust, help, version;
} Options;

typedef struct {
    const char *name; /* NULL for the default command */
    const char *operand;
    int kind; /* one of the FOR_ values */
    const char *help;
    const char *example;
    bool (*execute)(const Options *options, Error *error);
} CommandRow;

/* argv[0] is skipped. `commands` is the table of all commands, for messages. `command` is one of
 * the FOR_ values. Free the options even on failure. */
bool options_parse(Options *options, const CommandRow *commands, int command, int argc, char **argv,
                   Error *error);
void options_free(Options *options);
