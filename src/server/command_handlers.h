/* Carries out the commands that viewers send. */
#pragma once

#include "server/server_state.h"

/* Pauses or resumes, and cancels any fast-forward. */
void server_set_paused(Server *server, bool paused);

/* Fast-forwards to a later tick. On arrival, the run stays paused if it was paused. */
void server_fast_forward(Server *server, uint64_t target_tick);

/* A failed command does not end the run. The caller sends `error` to the client as a notice. */
bool server_handle_command(Server *server, Client *client, const Command *command, Error *error);
