/* The menu of presets. */
#pragma once

#include "run/catalogue.h"
#include "tui/terminal.h"

typedef struct {
    const Catalogue *catalogue;
    size_t chosen;
    Error problem; /* shown until the next key */
} Menu;

/* Returns true once a preset is picked, or false to quit. */
bool menu_run(Terminal *terminal, Menu *menu);
