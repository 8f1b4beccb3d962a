#include "run/host.h"

#include "run/saves.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

struct Host {
    pthread_t thread;
    Run run;
    Terms terms;
    atomic_bool keep;
    atomic_int holders; /* the thread and the caller; the second to let go frees it */
    bool sound, joined;
    Error error;
    Ending ending;
};

static void let_go(Host *host)
{
    if (--host->holders == 0)
        free(host);
}

static void *serve(void *argument)
{
    Host *host = argument;
    Run *run = &host->run;
    host->sound = session_run(run, &host->terms, &host->error) &&
                  (!host->keep || saves_keep(run, &host->error));
    host->ending = (Ending){.tick = run_is_catching_up(run) ? run->replay_until : run->sim->tick,
                            .stop = preset_headless_stop(&run->sim->preset)};
    if (host->terms.stop != NOT_GIVEN && host->terms.stop > run->sim->tick)
        host->ending.stop = host->terms.stop;
    host->ending.ended = run->sim->ended;
    if (run->folder)
        host->ending.folder = directory_location(&run->folder->directory);
    host->sound = host->sound && run_finish_record(run, &host->error);
    run_close(run);
    let_go(host);
    return NULL;
}

/* Signals are for the viewer's thread, whose wait they should interrupt. */
static int spawn(Host *host)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    team_dismiss();
    int result = pthread_create(&host->thread, NULL, serve, host);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return result;
}

Host *host_start(Run *run, Terms terms, int *socket, Error *error)
{
    int ends[2] = {-1, -1};
    Host *host = calloc(1, sizeof *host);
    int cause = host && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0 ? 0 : errno;
    if (host && cause == 0) {
        terms.owner = ends[0];
        *host = (Host){.run = *run, .terms = terms, .holders = 2};
        *socket = ends[1];
        cause = spawn(host);
        if (cause == 0)
            return host;
        close(ends[0]);
        close(ends[1]);
    }
    error_failed(error, "cannot start the simulation: %s", strerror(cause));
    run_close(run);
    free(host);
    return NULL;
}

void host_keep(Host *host)
{
    host->keep = true;
}

bool host_wait(Host *host, double seconds)
{
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    double deadline = (double)until.tv_sec + (double)until.tv_nsec * 1e-9 + seconds;
    until = (struct timespec){(time_t)deadline, (long)(fmod(deadline, 1) * 1e9)};
    host->joined = host->joined || pthread_timedjoin_np(host->thread, NULL, &until) == 0;
    return host->joined;
}

bool host_finish(Host *host, Ending *ending, Error *error)
{
    if (!host->joined)
        pthread_detach(host->thread);
    *ending = host->joined ? host->ending : (Ending){0};
    bool sound = !host->joined || host->sound;
    if (!sound)
        *error = host->error;
    let_go(host);
    return sound;
}
