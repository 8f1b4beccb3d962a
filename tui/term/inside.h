/* What the files that see ncurses share. */
#pragma once

#include "tui/term/key_decoder.h"
#include "tui/term/terminal.h"
#include "tui/term/wire.h"

#include <curses.h>

/* Asks for a device status report. */
#define QUESTION "\033[5n"

struct Terminal {
    SCREEN *screen;
    FILE *output; /* a second descriptor of the terminal, which ncurses writes to */
    int spool;    /* takes its place during an update, so that the bytes can be counted */
    Wire wire;
    Canvas canvas;
    Cell *shown;  /* as ncurses has them; in the same allocation as the canvas */
    bool behind;  /* some of the canvas is still to be written */
    bool blanked; /* by a resize or a return from Ctrl-Z, which the viewer has yet to hear of */
    KeyDecoder decoder;
};

/* Returns 0, 8 or 256. */
int output_start_colours(void);

void input_start(void);

/* Ends mouse reports, and takes in the answers still due, which would otherwise reach the shell. */
void input_stop(Terminal *terminal);
