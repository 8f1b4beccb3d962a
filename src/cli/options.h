/* The command line. One table of options feeds getopt_long, --help and the manual. */
#pragma once

#include "run/sim.h"

/* Which commands take an option. */
enum { FOR_WATCH = 1, FOR_RUN = 2, FOR_VERIFY = 4, FOR_OTHERS = 8, FOR_ALL = 15 };

typedef struct {
    const char *name;
    const char *argument; /* NULL if it takes none */
    int commands;
    const char *help;
} OptionRow;

/* Ends with a NULL name. */
extern const OptionRow option_rows[];

typedef struct {
    const char *operand; /* the SOURCE or WORLD, if any */
    const char **assignments;
    size_t assignment_count;
    bool has_seed;
    uint64_t seed;
    uint64_t ticks, generations, every; /* each may be NOT_GIVEN */
    const char *out;
    bool hash, help, version;
    Hardware hardware;
} Options;

/* argv[0] is skipped. `command` is one of the FOR_ values. Free the options even on failure. */
bool options_parse(Options *options, int command, int argc, char **argv, Error *error);
void options_free(Options *options);

/* Lays the options over a preset, checks it, and gives it a seed if it has none. */
bool options_apply(const Options *options, Preset *preset, Error *error);

/* Loads the SOURCE, with a hint if a file of the same name was passed over. */
bool options_load(const Options *options, Preset *preset, Error *error);
