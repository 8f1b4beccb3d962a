/* The start menu, which lists the presets and the saved runs. */
#pragma once

#include "config/catalogue.h"
#include "store/saved_runs.h"
#include "tui/term/terminal.h"

typedef struct {
    Catalogue catalogue;
    SavedRun saves[MAX_SAVED_RUNS];
    size_t save_count;
    ptrdiff_t chosen; /* presets count up from 0, and saved runs down from -1 */
    Error problem;    /* shown until the next key */
} Menu;

/* Zero `menu` before the first call. Sets `source` to the user's choice, or to NULL to quit. */
bool menu_run(Terminal *terminal, Menu *menu, const char **source, Error *error);

void menu_close(Menu *menu);
