/* Carries out the commands that viewers send. */
#pragma once

#include "server/server_state.h"

/* Pauses or resumes, and cancels any fast-forward. */
void server_set_paused(Server *server, bool paused);

/* Fast-forwards to a later tick. On arrival, the run stays paused if it was paused. */
void server_fast_forward(Server *server, uint64_t target_tick);

/* Closes the replay, if any, so that viewers see the run itself again. */
void server_close_replay(Server *server);

/* A failed command does not end the run. The caller sends `error` to the client as a notice. */
bool server_handle_command(Server *server, Client *client, const Command *command, Error *error);

/* Starts tracking ancestry, for the founder colours and the inspector, if the run is on screen,
 * on the CPU and small. */
void server_track_if_cheap(const Server *server);
