/* The viewer's end of its connection to a simulation: it sends commands and receives frames. */
#pragma once

#include "config/preset.h"
#include "server/connection.h"
#include "server/messages.h"

typedef struct {
    Connection connection;
    Preset preset; /* has no schedule; empty until the server's Hello arrives */
    bool is_job;
    uint64_t commands_sent;
} ServerLink;

/* Reads the Hello if it has arrived. Fails if the server has hung up or is incompatible. */
bool server_link_read_hello(ServerLink *link, const char *name, Error *error);

void server_link_send(ServerLink *link, Command command);

/* Returns the next frame, which the caller frees, or NULL if none has arrived. */
Frame *server_link_take_frame(ServerLink *link);

/* Frees the link's buffers and preset, but leaves the socket open. */
void server_link_close(ServerLink *link);
