/* The table of commands, which is used by main, --help and the manual. */
#pragma once

#include "cli/options.h"
#include "cli/output.h"

/* The first row is the default command, which has no name. Ends with a NULL `execute`. */
extern const CommandRow command_rows[];

bool command_watch(const Options *options, Error *error);
bool command_new(const Options *options, Error *error);
bool command_run(const Options *options, Error *error);
bool command_sweep(const Options *options, Error *error);
bool command_duel(const Options *options, Error *error);
bool command_plot(const Options *options, Error *error);
bool command_dump(const Options *options, Error *error);
bool command_lineage(const Options *options, Error *error);
bool command_film(const Options *options, Error *error);
bool command_status(const Options *options, Error *error);
bool command_list(const Options *options, Error *error);
bool command_verify(const Options *options, Error *error);
bool command_bench(const Options *options, Error *error);

/* Parses the options after argv[0] and runs the command. Returns the exit status. */
int cli_execute(const CommandRow *command, int argc, char **argv);
