/* The viewer's event loop: sends keys to a simulation as commands, and draws its frames. */
#pragma once

#include "config/preset.h"
#include "tui/term/terminal.h"

typedef enum {
    LEAVE_TO_MENU,
    LEAVE_TO_REBUILT_WORLD,
    LEAVE_PROGRAM,
    LEAVE_TO_BACKGROUND,
    LEAVE_DISCONNECTED /* by a signal, or because the terminal went away */
} ExitReason;

typedef struct {
    int socket;         /* to the simulation; the caller closes it */
    const char *name;   /* for the title */
    const char *folder; /* the run folder whose statistics start the charts; may be empty */
    Error notice;       /* shown until the first key */

    /* Builds the world again. If that succeeds, the viewer leaves. It is NULL for a job. */
    bool (*rebuild)(void *context, const Preset *running, const Params *sliders, uint64_t seed,
                    Error *error);
    void *rebuild_context;

    ExitReason exit_reason; /* output */
    bool may_save;          /* output: the run has a folder, or the user has asked to save */

    const Params *preset_values; /* before any --set; NULL if they are the run's starting values */
} ViewerOptions;

/* Returns when the user leaves, or when a run that is not a job fails. */
bool viewer_run(Terminal *terminal, ViewerOptions *options, Error *error);
