/* The event loop of a sweep's screen. It only reads the sweep's folder. */
#pragma once

#include "base/path.h"
#include "tui/term/terminal.h"

typedef struct SweepViewer SweepViewer;

/* The path must outlive the viewer. Returns NULL on failure. */
SweepViewer *sweep_viewer_open(const char *path, Error *error);
void sweep_viewer_close(SweepViewer *viewer);

typedef struct {
    Path preset;   /* its run.ini; empty if the user has quit */
    uint64_t stop; /* the tick at which the sweep stops it */
} ChosenRun;

/* Shows the sweep, with `notice` at first, until the user chooses a run or quits. */
void sweep_viewer_run(SweepViewer *viewer, Terminal *terminal, const Error *notice,
                      ChosenRun *chosen);
