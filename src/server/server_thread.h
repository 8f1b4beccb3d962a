/* A session on a thread of its own, for a viewer in this process. */
#pragma once

#include "server/run_loop.h"

typedef struct ServerThread ServerThread;

/* Takes over the run, even on failure. `socket` is for the viewer, who ends the session by closing
 * it. */
ServerThread *server_thread_start(Run *run, LoopOptions loop_options, int *socket, Error *error);

/* Call it before closing the socket to have the run saved, in a new folder if it has none. */
void server_thread_save_at_end(ServerThread *thread);

/* How the run was left. */
typedef struct {
    Path folder; /* empty if it has none */
    uint64_t tick;
    uint64_t stop; /* where it was to pause, if that is still ahead; or else where it would stop
                      headless */
    bool ended;
} RunOutcome;

/* Waits at most so many seconds for the thread, and returns whether it has ended. */
bool server_thread_wait(ServerThread *thread, double seconds);

/* Frees the host. A thread that server_thread_wait has not seen end is left to end by itself. */
bool server_thread_finish(ServerThread *thread, RunOutcome *outcome, Error *error);
