/* Where a run that has no folder is saved: under XDG_STATE_HOME, from where the menu offers it. */
#pragma once

#include "store/run.h"

#include <time.h>

/* Saves the run, in a new folder there if it has none. */
bool saved_runs_save(Run *run, Error *error);

/* Has the menu offer a folder that lies elsewhere. */
void saved_runs_remember(const char *folder);

enum { MAX_SAVED_RUNS = 5 };

typedef struct {
    Path path;
    ShortText name;
    uint64_t tick; /* of its newest checkpoint */
    bool alive;
    time_t changed;
} SavedRun;

/* The ones that were saved last, newest first. Returns how many. */
size_t saved_runs_list(SavedRun saves[MAX_SAVED_RUNS]);
