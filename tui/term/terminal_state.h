/* The Terminal struct, which is private to tui/term. */
#pragma once

#include "tui/draw/canvas.h"
#include "tui/term/flow_control.h"
#include "tui/term/key_decoder.h"

#include <curses.h>

/* Asks for a device status report. */
#define STATUS_QUERY "\033[5n"

typedef struct Terminal {
    SCREEN *screen;
    FILE *output; /* a second descriptor of the terminal, which ncurses writes to */
    int capture;  /* a memory file that replaces `output` in an update, to count the bytes */
    FlowControl flow_control;
    Canvas canvas;
    Cell *shown;  /* the cells that ncurses has; in the same allocation as the canvas */
    bool dirty;   /* some of the canvas is still to be written */
    bool cleared; /* by a resize or a return from Ctrl-Z; not yet reported as PRESS_REDRAW */
    KeyDecoder decoder;
} Terminal;
