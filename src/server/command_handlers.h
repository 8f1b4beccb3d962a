/* Carries out the commands that viewers send. */
#pragma once

#include "server/server.h"

/* Ends any skip, too. */
void server_set_paused(Server *server, bool paused);

/* Runs flat out to a later tick, and then pauses if the run is paused. */
void server_skip_to(Server *server, uint64_t goal);

/* Returns to the run itself. */
void server_leave_past(Server *server);

/* A command that cannot be obeyed is no reason to end the run: `refusal` is for its viewer. */
bool server_handle_command(Server *server, Client *client, const Command *command, Error *refusal);
