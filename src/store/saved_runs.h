/* Saves runs that have no folder under XDG_STATE_HOME, and lists the runs there for the menu. */
#pragma once

#include "store/run.h"

#include <time.h>

/* Saves the run. If it has no folder, one is created under XDG_STATE_HOME. */
bool saved_runs_save(Run *run, Error *error);

/* Adds a symlink to a run folder that is stored elsewhere, so that the menu lists it too. */
void saved_runs_remember(const char *folder);

enum { MAX_SAVED_RUNS = 5 };

typedef struct {
    Path path;
    ShortText name;
    uint64_t tick; /* of its newest checkpoint */
    bool alive;
    time_t changed;
} SavedRun;

/* Lists the most recently written runs, newest first. Returns their number. */
size_t saved_runs_list(SavedRun saves[MAX_SAVED_RUNS]);
