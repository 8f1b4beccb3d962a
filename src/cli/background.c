#include "cli/background.h"

#include "cli/commands.h"

#include <fcntl.h>
#include <inttypes.h>
#include <spawn.h>
#include <stdlib.h>
#include <unistd.h>

static int spawn(char **arguments, const char *log, pid_t *job)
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

    /* By its real path, so that the job has its name in ps. */
    Path self = {"/proc/self/exe"};
    Path real;
    int cause = posix_spawn(job, realpath(self.text, real.text) ? real.text : self.text, &actions,
                            &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

bool background_start(const RunOutcome *outcome, const Request *request, Error *error)
{
    const Hardware *hardware = &request->hardware;
    /* A run that is past its stop goes on to the next multiple of it. */
    uint64_t lap = MAX(outcome->stop, 1);
    uint64_t stop = MIN((outcome->tick / lap + 1) * lap, MAX_TICK);
    ShortText words[6];
    snprintf(words[0].text, sizeof(ShortText), "--ticks=%" PRIu64, stop);
    snprintf(words[1].text, sizeof(ShortText), "--backend=%s", backend_names[hardware->backend]);
    snprintf(words[2].text, sizeof(ShortText), "--device=%d", hardware->device);
    snprintf(words[3].text, sizeof(ShortText), "--threads=%d", hardware->cpu.threads);
    snprintf(words[4].text, sizeof(ShortText), "--checkpoint-every=%g",
             request->save_options.seconds);
    snprintf(words[5].text, sizeof(ShortText), "--checkpoint-budget=%" PRIu64 "K",
             request->save_options.budget >> 10);

    Path folder;
    if (!realpath(outcome->folder.text, folder.text))
        return error_failed(error, "%s has gone", outcome->folder.text);
    char *arguments[] = {
        "ecotone",     "run",
        folder.text,   words[0].text,
        words[1].text, words[2].text,
        words[3].text, words[4].text,
        words[5].text, (char *[VECTOR_KINDS]){"--no-vector", "--no-avx512"}[hardware->cpu.vectors],
        NULL};
    pid_t job = 0;
    int cause = spawn(arguments, path_in(folder.text, "log").text, &job);
    if (cause != 0)
        return error_failed(error, "cannot start a job, but the run is saved in %s: %s",
                            folder.text, strerror(cause));
    cli_message("process %d goes on to tick %" PRIu64 "; look in with: ecotone %s", (int)job, stop,
                path_for_shell(folder.text).text);
    return true;
}
