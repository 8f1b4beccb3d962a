/* Reads keys, mouse events and status replies from the terminal. */
#pragma once

#include "tui/term/key_press.h"

typedef struct Terminal Terminal;

void input_start(void);

/* Ends mouse reports, and reads the status replies that are still due, which would otherwise reach
 * the shell. */
void input_stop(Terminal *terminal);

/* The next key or click. Its key is 0 if there is none. */
KeyPress terminal_press(Terminal *terminal);
