/* The menu of presets and saved runs. */
#pragma once

#include "run/catalogue.h"
#include "run/saves.h"
#include "tui/terminal.h"

typedef struct {
    Catalogue catalogue;
    Save saves[MAX_SAVES];
    size_t save_count;
    ptrdiff_t chosen; /* a preset from 0 on, and a saved run from -1 down */
    Error problem;    /* shown until the next key */
} Menu;

bool menu_open(Menu *menu, Error *error);
void menu_close(Menu *menu);

/* Returns the SOURCE that was picked, or NULL to quit. */
const char *menu_run(Terminal *terminal, Menu *menu);
