/* Reads keys, mouse events and status replies from the terminal. */
#pragma once

#include "tui/term/key_press.h"

typedef struct Terminal Terminal;

void input_start(void);

/* Ends mouse reports, and drains pending status replies so that they do not reach the shell. */
void input_stop(Terminal *terminal);

/* Returns the next key or mouse event, without waiting. Its key is 0 if there is none. */
KeyPress terminal_press(Terminal *terminal);
