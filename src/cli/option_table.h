/* The table of options, which drives getopt_long, --help and the manual. */
#pragma once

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
