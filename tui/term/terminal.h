/* The terminal, through ncurses. There is one, and the functions without it need it open. */
#pragma once

#include "tui/term/input.h"
#include "tui/term/output.h"

#include <poll.h>

/* It will write at most so many bytes in a second. */
Terminal *terminal_open(double bandwidth, Error *error);

/* Gives the screen back to the shell, ahead of terminal_close. */
void terminal_restore(void);
void terminal_close(Terminal *terminal);

/* Waits for a key, for room to write more, for what else is given, or at most so many seconds.
 * Returns false if the terminal has gone away, or a signal has asked to stop. */
bool terminal_wait(Terminal *terminal, struct pollfd also, double seconds);
