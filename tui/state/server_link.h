/* The viewer's side of its link to a simulation. */
#pragma once

#include "config/preset.h"
#include "server/connection.h"
#include "server/messages.h"

typedef struct {
    Connection connection;
    Preset preset; /* without its schedule; empty until the greeting has come */
    bool is_job;
    uint64_t commands_sent;
} ServerLink;

/* Reads the greeting, if that has come. Returns false if it shows that the two cannot talk. */
bool server_connection_hear_hello(ServerLink *server_connection, const char *name, Error *error);

void server_connection_send(ServerLink *server_connection, Command command);

/* The next frame, for the caller to free, or NULL. */
Frame *server_connection_take_frame(ServerLink *server_connection);

/* Leaves the socket open. */
void server_connection_close(ServerLink *server_connection);
