/* Where a run that has no folder is saved: under XDG_STATE_HOME, from where the menu offers it. */
#pragma once

#include "run/run.h"

#include <time.h>

/* Saves the run, in a new folder there if it has none. */
bool saves_keep(Run *run, Error *error);

/* Has the menu offer a folder that lies elsewhere. */
void saves_remember(const char *folder);

enum { MAX_SAVES = 5 };

typedef struct {
    Path path;
    Word name;
    uint64_t tick; /* of its newest checkpoint */
    bool alive;
    time_t changed;
} Save;

/* The ones that were saved last, newest first. Returns how many. */
size_t saves_list(Save saves[MAX_SAVES]);
