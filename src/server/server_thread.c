#include "server/server_thread.h"

#include "store/saved_runs.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

struct ServerThread {
    pthread_t thread;
    Run run;
    LoopOptions loop_options;
    atomic_bool keep;
    atomic_int holders; /* the thread and the caller; the second to let go frees it */
    bool sound, joined;
    Error error;
    RunOutcome outcome;
};

static void let_go(ServerThread *thread)
{
    if (--thread->holders == 0)
        free(thread);
}

static void *serve(void *argument)
{
    ServerThread *thread = argument;
    Run *run = &thread->run;
    thread->sound = run_loop(run, &thread->loop_options, &thread->error) &&
                    (!thread->keep || saved_runs_save(run, &thread->error));
    thread->outcome =
        (RunOutcome){.tick = run_is_catching_up(run) ? run->replay_until : run->sim->tick,
                     .stop = preset_headless_stop(&run->sim->preset)};
    if (thread->loop_options.stop != NOT_GIVEN && thread->loop_options.stop > run->sim->tick)
        thread->outcome.stop = thread->loop_options.stop;
    thread->outcome.ended = run->sim->ended;
    if (run->folder)
        thread->outcome.folder = directory_location(&run->folder->directory);
    thread->sound = thread->sound && run_finish_record(run, &thread->error);
    run_close(run);
    let_go(thread);
    return NULL;
}

/* Signals are for the viewer's thread, whose wait they should interrupt. */
static int spawn(ServerThread *thread)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    cpu_release_threads();
    int result = pthread_create(&thread->thread, NULL, serve, thread);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return result;
}

ServerThread *server_thread_start(Run *run, LoopOptions loop_options, int *socket, Error *error)
{
    int ends[2] = {-1, -1};
    ServerThread *thread = calloc(1, sizeof *thread);
    int cause = thread && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0 ? 0 : errno;
    if (thread && cause == 0) {
        loop_options.owner = ends[0];
        *thread = (ServerThread){.run = *run, .loop_options = loop_options, .holders = 2};
        *socket = ends[1];
        cause = spawn(thread);
        if (cause == 0)
            return thread;
        close(ends[0]);
        close(ends[1]);
    }
    error_failed(error, "cannot start the simulation: %s", strerror(cause));
    run_close(run);
    free(thread);
    return NULL;
}

void server_thread_save_at_end(ServerThread *thread)
{
    thread->keep = true;
}

bool server_thread_wait(ServerThread *thread, double seconds)
{
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    double deadline = (double)until.tv_sec + (double)until.tv_nsec * 1e-9 + seconds;
    until = (struct timespec){(time_t)deadline, (long)(fmod(deadline, 1) * 1e9)};
    thread->joined = thread->joined || pthread_timedjoin_np(thread->thread, NULL, &until) == 0;
    return thread->joined;
}

bool server_thread_finish(ServerThread *thread, RunOutcome *outcome, Error *error)
{
    if (!thread->joined)
        pthread_detach(thread->thread);
    *outcome = thread->joined ? thread->outcome : (RunOutcome){0};
    bool sound = !thread->joined || thread->sound;
    if (!sound)
        *error = thread->error;
    let_go(thread);
    return sound;
}
