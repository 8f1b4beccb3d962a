/* Length-prefixed messages over a stream socket. No call blocks, so a peer cannot stall us. */
#pragma once

#include "base/host_device.h"

#include <poll.h>

typedef struct {
    char *bytes;
    size_t size;
} ByteQueue;

typedef struct {
    int socket;
    bool broken; /* the peer disconnected or sent an invalid message, or memory ran out */
    ByteQueue in, out;
} Connection;

/* Takes ownership of the socket. */
Connection connection_open(int socket);
void connection_close(Connection *connection);

/* Bytes that cannot be sent at once are queued for connection_transfer. */
void connection_send(Connection *connection, const void *message, size_t size);

/* Sends queued bytes and receives available ones. */
void connection_transfer(Connection *connection);

/* Returns the next complete message, NUL-terminated, for the caller to free; or NULL if none. */
void *connection_receive(Connection *connection, size_t *size);

bool connection_has_message(const Connection *connection);

/* The events to poll for before the next connection_transfer. */
struct pollfd connection_poll_events(const Connection *connection);
