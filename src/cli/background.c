#include "cli/background.h"

#include "cli/commands.h"

#include <fcntl.h>
#include <inttypes.h>
#include <spawn.h>
#include <stdlib.h>
#include <unistd.h>

static int spawn(char **arguments, const char *log, pid_t *pid)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log, O_WRONLY | O_CREAT | O_APPEND,
                                     0666);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);

    /* Use the executable's real path, so that ps shows the job under the program's name. */
    Path self = {"/proc/self/exe"};
    Path real;
    int cause = posix_spawn(pid, realpath(self.text, real.text) ? real.text : self.text, &actions,
                            &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

bool background_start(const RunOutcome *outcome, const Request *request, Error *error)
{
    const Hardware *hardware = &request->hardware;
    /* A run that has reached its stop tick continues to the next multiple of that tick. */
    uint64_t period = MAX(outcome->stop, 1);
    uint64_t stop = MIN((outcome->tick / period + 1) * period, MAX_TICK);

    Path folder;
    if (!realpath(outcome->folder.text, folder.text))
        return error_failed(error, "%s has gone", outcome->folder.text);
    ShortText flags[] = {
        text_format("--ticks=%" PRIu64, stop),
        text_format("--backend=%s", backend_names[hardware->backend]),
        text_format("--trust"), /* this process has just been running the world */
        text_format("--device=%d", hardware->device),
        text_format("--threads=%d", hardware->cpu.threads),
        text_format("--checkpoint-every=%g", request->save_options.seconds),
        text_format("--checkpoint-budget=%" PRIu64 "K", request->save_options.budget >> 10)};
    char *arguments[COUNT_OF(flags) + 5] = {"ecotone", "run", folder.text};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        arguments[3 + i] = flags[i].text;
    arguments[3 + COUNT_OF(flags)] =
        (char *[SIMD_LEVELS]){"--no-vector", "--no-avx512"}[hardware->cpu.vectors];
    pid_t pid = 0;
    int cause = spawn(arguments, path_join(folder.text, "log").text, &pid);
    if (cause != 0)
        return error_failed(error, "cannot start a job, but the run is saved in %s: %s",
                            folder.text, strerror(cause));
    cli_message("process %d goes on to tick %" PRIu64 "; look in with: ecotone %s", (int)pid, stop,
                path_for_shell(folder.text).text);
    return true;
}
