/* Runs the run loop on a thread of its own, for a viewer in the same process. */
#pragma once

#include "server/run_loop.h"

typedef struct ServerThread ServerThread;

/* Takes ownership of the run and of the one in `options.twin`, even on failure. `socket` receives
 * the viewer's end of the connection. Closing it ends the run loop. */
ServerThread *server_thread_start(Run *run, LoopOptions options, int *socket, Error *error);

/* Call this before closing the socket to have each run saved, in a new folder if it has none. */
void server_thread_save_at_end(ServerThread *thread);

/* The state of the run when its loop ended. */
typedef struct {
    Path folder;      /* empty if the run has no folder */
    Path twin_folder; /* the same for the twin that was not active */
    uint64_t tick;
    uint64_t stop; /* the tick to pause at if that is still ahead, or else the headless stop */
    bool ended;
} RunOutcome;

/* Waits up to `seconds` for the thread, and returns whether it has ended. */
bool server_thread_wait(ServerThread *thread, double seconds);

/* Releases the handle. A thread that server_thread_wait has not seen end is detached. */
bool server_thread_finish(ServerThread *thread, RunOutcome *outcome, Error *error);
