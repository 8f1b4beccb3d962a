/* The command line. One table of options feeds getopt_long, --help and the manual. */
#pragma once

#include "run/request.h"

/* Which commands take an option. */
enum {
    FOR_WATCH = 1,
    FOR_RUN = 2,
    FOR_DUMP = 4,
    FOR_PLOT = 8,
    FOR_VERIFY = 16,
    FOR_LIST = 32,
    FOR_RECORDING = FOR_WATCH | FOR_RUN,
    FOR_SOURCES = FOR_RECORDING | FOR_DUMP,
    FOR_ALL = 63
};

typedef struct {
    const char *name;
    const char *argument; /* NULL if it takes none */
    int commands;
    const char *help;
} OptionRow;

/* Ends with a NULL name. */
extern const OptionRow option_rows[];

typedef struct {
    Request request; /* its source is the operand, whatever that stands for */
    const char *format;
    double bandwidth; /* bytes a second */
    bool help, version;
} Options;

/* argv[0] is skipped. `command` is one of the FOR_ values. Free the options even on failure. */
bool options_parse(Options *options, int command, int argc, char **argv, Error *error);
void options_free(Options *options);
