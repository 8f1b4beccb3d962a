#include "run/link.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

/* Each message follows its size. */
typedef uint32_t Prefix;

Link link_open(int socket)
{
    return (Link){.socket = socket};
}

void link_close(Link *link)
{
    if (link->socket >= 0)
        close(link->socket);
    free(link->in.bytes);
    free(link->out.bytes);
    *link = (Link){.socket = -1, .broken = true};
}

static void append(Link *link, Bytes *queue, const void *bytes, size_t size)
{
    char *grown = realloc(queue->bytes, queue->size + size);
    link->broken |= !grown;
    if (!grown)
        return;
    memcpy(grown + queue->size, bytes, size);
    *queue = (Bytes){grown, queue->size + size};
}

static void drop(Bytes *queue, size_t size)
{
    queue->size -= size;
    memmove(queue->bytes, queue->bytes + size, queue->size);
}

/* A peer that has gone may have left messages, so only reading finds the link broken. */
static void flush(Link *link)
{
    if (link->out.size == 0)
        return;
    ssize_t sent = send(link->socket, link->out.bytes, link->out.size, MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent >= 0 || errno != EAGAIN)
        drop(&link->out, sent >= 0 ? (size_t)sent : link->out.size);
}

void link_send(Link *link, const void *message, size_t size)
{
    if (link->broken)
        return;
    append(link, &link->out, &(Prefix){(Prefix)size}, sizeof(Prefix));
    append(link, &link->out, message, size);
    flush(link);
}

void link_pump(Link *link)
{
    flush(link);
    while (!link->broken) {
        char block[1 << 16];
        ssize_t size = recv(link->socket, block, sizeof block, MSG_DONTWAIT);
        if (size < 0 && errno == EAGAIN)
            return;
        if (size > 0)
            append(link, &link->in, block, (size_t)size);
        else
            link->broken = true;
    }
}

static size_t next_size(const Link *link)
{
    Prefix size = 0;
    memcpy(&size, link->in.bytes, sizeof size);
    return size;
}

bool link_has_message(const Link *link)
{
    return link->in.size >= sizeof(Prefix) && link->in.size - sizeof(Prefix) >= next_size(link);
}

void *link_take(Link *link, size_t *size)
{
    if (!link_has_message(link))
        return NULL;
    *size = next_size(link);
    char *message = calloc(1, *size + 1);
    link->broken |= !message;
    if (message)
        memcpy(message, link->in.bytes + sizeof(Prefix), *size);
    drop(&link->in, sizeof(Prefix) + *size);
    return message;
}

struct pollfd link_interest(const Link *link)
{
    return (struct pollfd){link->broken ? -1 : link->socket,
                           (short)(POLLIN | (link->out.size ? POLLOUT : 0)), 0};
}
