/* Opens, waits on and restores the terminal, through ncurses. A process has only one Terminal, and
 * the tui/term functions that take none act on it. */
#pragma once

#include "tui/term/input.h"
#include "tui/term/output.h"

#include <poll.h>

/* `bandwidth` is the most bytes to write in a second. Returns NULL on failure. */
Terminal *terminal_open(double bandwidth, Error *error);

/* Gives the screen back to the shell before terminal_close. A second call does nothing. */
void terminal_restore(void);
void terminal_close(Terminal *terminal);

/* Waits for a key, for room to write more, or for an event on `also`, for at most `seconds`.
 * Returns false if the terminal has gone away, or if a signal has asked the program to stop. */
bool terminal_wait(Terminal *terminal, struct pollfd also, double seconds);
