/* Twins: two runs on one screen, kept at the same tick. Commands act on the active one. */
#pragma once

#include "server/server_state.h"

/* Copies the simulation on screen into a second run, which becomes the active twin. */
bool twins_fork(Server *server, Error *error);

/* Makes a run that the caller has started the active twin. */
void twins_adopt(Server *server);

/* Closes the inactive twin. Its folder, if it has one, is saved first. */
bool twins_keep_active(Server *server, Error *error);

/* Brings the inactive twin, if there is one, to the tick of the active one, unless it ends first.
 */
bool twins_follow(Server *server, Error *error);
