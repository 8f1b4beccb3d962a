/* A session on a thread of its own, for a viewer in this process. */
#pragma once

#include "run/session.h"

typedef struct Host Host;

/* Takes over the run, even on failure. `socket` is for the viewer, who ends the session by closing
 * it. */
Host *host_start(Run *run, Terms terms, int *socket, Error *error);

/* Call it before closing the socket to have the run saved, in a new folder if it has none. */
void host_keep(Host *host);

/* How the run was left. */
typedef struct {
    Path folder; /* empty if it has none */
    uint64_t tick;
    uint64_t stop; /* where it was to pause, if that is still ahead; or else where it would stop
                      headless */
    bool ended;
} Ending;

/* Waits at most so many seconds for the thread, and returns whether it has ended. */
bool host_wait(Host *host, double seconds);

/* Frees the host. A thread that host_wait has not seen end is left to end by itself. */
bool host_finish(Host *host, Ending *ending, Error *error);
