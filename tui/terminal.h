/* The terminal, through ncurses. There is one, and the functions without it need it open. */
#pragma once

#include "tui/canvas.h"

#include <poll.h>

typedef struct Terminal Terminal;

Terminal *terminal_open(Error *error);

/* Gives the screen back to the shell, ahead of terminal_close. */
void terminal_restore(void);
void terminal_close(Terminal *terminal);

/* A blank canvas the size of the screen, and then its showing. */
Canvas *terminal_canvas(Terminal *terminal);
void terminal_show(Terminal *terminal);

/* Waits for a key, a change of size, or for what else is given. Returns false
 * if the terminal has gone away, or a signal has asked to stop. */
bool terminal_wait(struct pollfd also);

/* The next key that has been typed, as keys.h has it, or 0. */
int terminal_key(Terminal *terminal);
