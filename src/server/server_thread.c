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
    Run run, twin;
    LoopOptions options;
    atomic_bool save_at_end;
    atomic_int references; /* held by the thread and the caller; the last release frees this */
    bool ok, joined;
    Error error;
    RunOutcome outcome;
};

static void release(ServerThread *thread)
{
    if (--thread->references == 0)
        free(thread);
}

static bool finish_twin(ServerThread *thread, Error *error)
{
    Run *twin = &thread->twin;
    bool saved = !twin->sim || !thread->save_at_end || saved_runs_save(twin, error);
    if (twin->folder)
        thread->outcome.twin_folder = directory_location(&twin->folder->directory);
    saved = saved && (!twin->sim || !thread->ok || run_finish_recording(twin, error));
    run_close(twin);
    return saved;
}

static void *thread_main(void *argument)
{
    ServerThread *thread = argument;
    Run *run = &thread->run;
    thread->ok = run_loop(run, &thread->options, &thread->error) &&
                 (!thread->save_at_end || saved_runs_save(run, &thread->error));
    thread->outcome =
        (RunOutcome){.tick = run_is_catching_up(run) ? run->replay_until : run->sim->tick,
                     .stop = preset_headless_stop(&run->sim->preset)};
    if (thread->options.stop != NOT_GIVEN && thread->options.stop > run->sim->tick)
        thread->outcome.stop = thread->options.stop;
    thread->outcome.ended = run->sim->ended;
    if (run->folder)
        thread->outcome.folder = directory_location(&run->folder->directory);
    thread->ok = thread->ok && run_finish_recording(run, &thread->error);
    run_close(run);
    thread->ok = finish_twin(thread, thread->ok ? &thread->error : &(Error){0}) && thread->ok;
    release(thread);
    return NULL;
}

/* The new thread blocks signals, so that they interrupt the viewer thread's wait instead. It must
 * take those of its own crashes, which would otherwise end the process without any handler. */
static int spawn(ServerThread *thread)
{
    sigset_t all;
    sigset_t old_mask;
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP};
    sigfillset(&all);
    for (size_t i = 0; i < COUNT_OF(crashes); i++)
        sigdelset(&all, crashes[i]);
    pthread_sigmask(SIG_SETMASK, &all, &old_mask);
    cpu_release_threads();
    int result = pthread_create(&thread->thread, NULL, thread_main, thread);
    pthread_sigmask(SIG_SETMASK, &old_mask, NULL);
    return result;
}

ServerThread *server_thread_start(Run *run, LoopOptions options, int *socket, Error *error)
{
    int sockets[2] = {-1, -1};
    ServerThread *thread = calloc(1, sizeof *thread);
    int cause =
        thread && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) == 0 ? 0 : errno;
    if (thread && cause == 0) {
        options.owner = sockets[0];
        *thread = (ServerThread){.run = *run, *options.twin, options, .references = 2};
        thread->options.twin = &thread->twin;
        *socket = sockets[1];
        cause = spawn(thread);
        if (cause == 0)
            return thread;
        close(sockets[0]);
        close(sockets[1]);
    }
    error_failed(error, "cannot start the simulation: %s", strerror(cause));
    run_close(run);
    run_close(options.twin);
    free(thread);
    return NULL;
}

void server_thread_save_at_end(ServerThread *thread)
{
    thread->save_at_end = true;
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
    bool ok = !thread->joined || thread->ok;
    if (!ok)
        *error = thread->error;
    release(thread);
    return ok;
}
