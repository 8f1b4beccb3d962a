/* The state that the files of tui/term share. */
#pragma once

#include "tui/draw/canvas.h"
#include "tui/term/flow_control.h"
#include "tui/term/key_decoder.h"

#include <curses.h>

/* Asks for a device status report. */
#define QUESTION "\033[5n"

typedef struct Terminal {
    SCREEN *screen;
    FILE *output; /* a second descriptor of the terminal, which ncurses writes to */
    int spool;    /* takes its place during an update, so that the bytes can be counted */
    FlowControl flow_control;
    Canvas canvas;
    Cell *shown;  /* as ncurses has them; in the same allocation as the canvas */
    bool behind;  /* some of the canvas is still to be written */
    bool blanked; /* by a resize or a return from Ctrl-Z, which the viewer has yet to hear of */
    KeyDecoder decoder;
} Terminal;
