/* Watches and steers a running world: turns keys into commands, and frames into a scene. */
#pragma once

#include "tui/term/terminal.h"

typedef enum {
    LEAVE_TO_MENU,
    LEAVE_PROGRAM,
    LEAVE_TO_BACKGROUND,
    LEAVE_DISCONNECTED /* by a signal, or because the terminal went away */
} ExitReason;

typedef struct {
    int socket;         /* to the simulation; the caller closes it */
    const char *name;   /* for the title */
    const char *folder; /* whose statistics the charts begin with; may be empty */
    Error notice;       /* to show at first */

    ExitReason exit_reason;
    bool may_save; /* set if the run has a folder, or may have one by now */
} ViewerOptions;

/* Returns when the user leaves, or when a run that is not a job fails. */
bool viewer_run(Terminal *terminal, ViewerOptions *visit, Error *error);
