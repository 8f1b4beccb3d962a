/* The commands. One table feeds main, --help and the manual. */
#pragma once

#include "cli/options.h"

typedef struct {
    const char *name; /* NULL for the one that needs no name */
    const char *operand;
    int kind; /* one of the FOR_ values */
    const char *help;
    const char *example;
    bool (*perform)(const Options *options, Error *error);
} CommandRow;

/* The one without a name is first. Ends with a NULL `perform`. */
extern const CommandRow command_rows[];

bool command_watch(const Options *options, Error *error);
bool command_run(const Options *options, Error *error);
bool command_sweep(const Options *options, Error *error);
bool command_duel(const Options *options, Error *error);
bool command_plot(const Options *options, Error *error);
bool command_dump(const Options *options, Error *error);
bool command_list(const Options *options, Error *error);
bool command_verify(const Options *options, Error *error);
bool command_bench(const Options *options, Error *error);

/* Reads the options after argv[0], and does it. Returns the exit status. */
int cli_perform(const CommandRow *command, int argc, char **argv);

/* Flushes stdout, and fails if any write to it has failed. */
bool cli_flush_output(Error *error);

/* Writes a line to stderr, with the program's name and without control characters. */
void cli_say(const char *format, ...) PRINTF_LIKE(1, 2);

/* Writes text to stdout in lines of up to 80 columns, from column `indent` where the caller is. */
void cli_wrap(const char *text, int indent);
