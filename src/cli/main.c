#include "cli/commands.h"
#include "run/interrupt.h"
#include "run/version.h"

#include <errno.h>

static const CommandRow *find_command(const char *word)
{
    for (const CommandRow *row = command_rows + 1; word && row->perform; row++) {
        if (strcmp(word, row->name) == 0)
            return row;
    }
    return &command_rows[0];
}

static bool perform(const CommandRow *command, const Options *options, Error *error)
{
    if (options->help)
        cli_help(command);
    else if (options->version)
        puts("ecotone " ECOTONE_VERSION);
    else if (!command->perform(options, error))
        return false;
    return (fflush(stdout) == 0 && !ferror(stdout)) || interrupt_signal() ||
           error_failed(error, "cannot write the output: %s", strerror(errno));
}

int main(int argc, char **argv)
{
    const CommandRow *command = find_command(argv[1]);
    int skipped = command->name != NULL;
    Options options;
    Error error;
    bool done = options_parse(&options, command->kind, argc - skipped, argv + skipped, &error) &&
                perform(command, &options, &error);
    options_free(&options);
    if (!done) {
        cli_say("%s", error.text);
        return (int)error.status;
    }
    return interrupt_signal() ? 128 + interrupt_signal() : STATUS_DONE;
}
