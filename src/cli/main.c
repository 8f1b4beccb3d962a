#include "cli/commands.h"

static const CommandRow *find_command(const char *word)
{
    for (const CommandRow *row = command_rows + 1; word && row->perform; row++) {
        if (strcmp(word, row->name) == 0)
            return row;
    }
    return &command_rows[0];
}

int main(int argc, char **argv)
{
    const CommandRow *command = find_command(argv[1]);
    int skipped = command->name != NULL;
    return cli_perform(command, argc - skipped, argv + skipped);
}
