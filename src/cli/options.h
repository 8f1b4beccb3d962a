/* Parses the command line. One table of options drives getopt_long, --help and the manual. */
#pragma once

#include "study/dump_selection.h"
#include "sweep/folder.h"

/* One bit for each command, to say which commands accept an option. */
enum {
    FOR_WATCH = 1,
    FOR_RUN = 2,
    FOR_DUMP = 4,
    FOR_PLOT = 8,
    FOR_VERIFY = 16,
    FOR_LIST = 32,
    FOR_SWEEP = 64,
    FOR_DUEL = 128,
    FOR_BENCH = 256,
    FOR_NEW = 512,
    FOR_LINEAGE = 1024,
    FOR_FILM = 2048,
    FOR_STATUS = 4096,
    FOR_RECORDING = FOR_WATCH | FOR_RUN | FOR_SWEEP,
    FOR_SOURCES = FOR_RECORDING | FOR_DUMP | FOR_LINEAGE | FOR_FILM,
    FOR_ALL = 8191
};

typedef struct {
    const char *name;
    const char *argument; /* NULL if the option takes no argument */
    int commands;
    const char *help;
} OptionRow;

/* Ends with a NULL name. */
extern const OptionRow option_rows[];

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
