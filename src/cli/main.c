/* The entry point of ecotone: finds the command that argv[1] names, and runs it. */
#include "base/affinity.h"
#include "cli/commands.h"

static const CommandRow *find_command(const char *name)
{
    for (const CommandRow *row = command_rows + 1; name && row->execute; row++) {
        if (strcmp(name, row->name) == 0)
            return row;
    }
    return &command_rows[0];
}

int main(int argc, char **argv)
{
    affinity_undo_openmp_binding(argv);
    if (argc > 1 && strcmp(argv[1], "help") == 0) {
        const CommandRow *topic = find_command(argv[2]);
        return cli_execute(topic, 2, (char *[]){argv[0], "--help", NULL});
    }
    const CommandRow *command = find_command(argv[1]);
    int skipped = command->name != NULL;
    return cli_execute(command, argc - skipped, argv + skipped);
}
