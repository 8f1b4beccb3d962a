/* Whole messages over a stream socket. Nothing here ever waits, so neither side can hold the other
 * up. */
#pragma once

#include "core/portable.h"

#include <poll.h>

typedef struct {
    char *bytes;
    size_t size;
} Bytes;

typedef struct {
    int socket;
    bool broken; /* the other side has gone, or sent nonsense */
    Bytes in, out;
} Link;

/* Takes over the socket. */
Link link_open(int socket);
void link_close(Link *link);

/* What the socket will not take now is kept for link_pump. */
void link_send(Link *link, const void *message, size_t size);

/* Sends and reads whatever it can. */
void link_pump(Link *link);

/* The next whole message that has been read, for the caller to free; or NULL. A NUL follows it. */
void *link_take(Link *link, size_t *size);

bool link_has_message(const Link *link);

/* What to wait for before pumping again. */
struct pollfd link_interest(const Link *link);
