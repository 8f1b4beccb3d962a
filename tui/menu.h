/* The menu of presets and saved runs. */
#pragma once

#include "config/catalogue.h"
#include "store/saved_runs.h"
#include "tui/term/terminal.h"

typedef struct {
    Catalogue catalogue;
    SavedRun saves[MAX_SAVED_RUNS];
    size_t save_count;
    ptrdiff_t chosen; /* a preset from 0 on, and a saved run from -1 down */
    Error problem;    /* shown until the next key */
} Menu;

/* The menu starts as all zero. `source` is what was picked, or NULL to quit. */
bool menu_run(Terminal *terminal, Menu *menu, const char **source, Error *error);

void menu_close(Menu *menu);
