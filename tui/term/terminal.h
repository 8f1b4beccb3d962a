/* The terminal, through ncurses. There is one, and the functions without it need it open. */
#pragma once

#include "tui/canvas.h"
#include "tui/keys.h"

#include <poll.h>

typedef struct Terminal Terminal;

/* It will write at most so many bytes in a second. */
Terminal *terminal_open(double bandwidth, Error *error);

/* Gives the screen back to the shell, ahead of terminal_close. */
void terminal_restore(void);
void terminal_close(Terminal *terminal);

/* A blank canvas the size of the screen. */
Canvas *terminal_canvas(Terminal *terminal);

/* Writes as much of the canvas as the link will take now, text before field. Returns true once it
 * is all out; until then, call it again after each wait. */
bool terminal_show(Terminal *terminal);

/* Waits for a key, for room to write more, for what else is given, or at most so many seconds.
 * Returns false if the terminal has gone away, or a signal has asked to stop. */
bool terminal_wait(Terminal *terminal, struct pollfd also, double seconds);

/* The next key or click. Its key is 0 if there is none. */
Press terminal_press(Terminal *terminal);
