/* Whole messages over a stream socket. Nothing here ever waits, so neither side can hold the other
 * up. */
#pragma once

#include "base/portable.h"

#include <poll.h>

typedef struct {
    char *bytes;
    size_t size;
} Bytes;

typedef struct {
    int socket;
    bool broken; /* the other side has gone, or sent nonsense */
    Bytes in, out;
} Connection;

/* Takes over the socket. */
Connection connection_open(int socket);
void connection_close(Connection *connection);

/* What the socket will not take now is kept for connection_pump. */
void connection_send(Connection *connection, const void *message, size_t size);

/* Sends and reads whatever it can. */
void connection_pump(Connection *connection);

/* The next whole message that has been read, for the caller to free; or NULL. A NUL follows it. */
void *connection_take(Connection *connection, size_t *size);

bool connection_has_message(const Connection *connection);

/* What to wait for before pumping again. */
struct pollfd connection_interest(const Connection *connection);
