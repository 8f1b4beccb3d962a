#include "cli/background.h"

#include "cli/commands.h"

#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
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
    sigset_t none; /* the simulation's thread blocks signals, and the job must not inherit that */
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);

    /* Use the executable's real path, so that ps shows the job under the program's name. */
    Path self = {"/proc/self/exe"};
    Path real;
    int cause = posix_spawn(pid, realpath(self.text, real.text) ? real.text : self.text, &actions,
                            &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

bool background_spawn(char *const *arguments, const Hardware *hardware, const char *log, pid_t *pid,
                      Error *error)
{
    ShortText flags[] = {text_format("--backend=%s", backend_names[hardware->backend]),
                         text_format("--threads=%d", hardware->cpu.threads),
                         text_format("--device=%d", hardware->device)};
    size_t count = 0;
    while (arguments[count])
        count++;
    char **all = calloc(count + COUNT_OF(flags) + 2, sizeof *all);
    if (!all)
        return error_no_memory(error);
    memcpy(all, arguments, count * sizeof *all);
    for (size_t i = 0; i < COUNT_OF(flags) - !hardware->device_is_chosen; i++)
        all[count++] = flags[i].text;
    all[count] = (char *[SIMD_LEVELS]){"--no-vector", "--no-avx512"}[hardware->cpu.vectors];
    int cause = spawn(all, log, pid);
    free(all);
    return cause == 0 || error_failed(error, "cannot start a job: %s", strerror(cause));
}

bool background_start(const RunOutcome *outcome, const Request *request, Error *error)
{
    /* A run that has reached its stop tick continues to the next multiple of that tick. */
    uint64_t period = MAX(outcome->stop, 1);
    uint64_t stop = MIN((outcome->tick / period + 1) * period, MAX_TICK);

    Path folder;
    if (!realpath(outcome->folder.text, folder.text))
        return error_failed(error, "%s has gone", outcome->folder.text);
    ShortText flags[] = {
        text_format("--ticks=%" PRIu64, stop),
        text_format("--checkpoint-every=%g", request->save_options.seconds),
        text_format("--checkpoint-budget=%" PRIu64 "K", request->save_options.budget >> 10)};
    char *arguments[] = {"ecotone",
                         "run",
                         folder.text,
                         flags[0].text,
                         flags[1].text,
                         flags[2].text,
                         "--trust", /* this process has just been running the world */
                         request->no_plots ? "--no-plots" : NULL,
                         NULL};
    pid_t pid = 0;
    if (!background_spawn(arguments, &request->hardware, path_join(folder.text, "log").text, &pid,
                          error))
        return error_at(error, "the run is saved in %s", folder.text);
    cli_message("process %d goes on to tick %" PRIu64 "; look in with: ecotone %s", (int)pid, stop,
                path_for_shell(folder.text).text);
    return true;
}
