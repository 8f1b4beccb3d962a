/* Watches and steers a running world: turns keys into commands, and frames into a scene. */
#pragma once

#include "run/mailbox.h"
#include "run/preset.h"
#include "tui/terminal.h"

typedef enum { LEAVE_TO_MENU, LEAVE_PROGRAM } Leaving;

/* Returns when the user leaves. The preset is the one that the simulation started from. */
bool viewer_run(Terminal *terminal, Mailbox *mailbox, const Preset *preset, Leaving *leaving,
                Error *error);
