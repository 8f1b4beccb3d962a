#include "server/connection.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

typedef uint32_t LengthPrefix;

Connection connection_open(int socket)
{
    return (Connection){.socket = socket};
}

void connection_close(Connection *connection)
{
    if (connection->socket >= 0)
        close(connection->socket);
    free(connection->in.bytes);
    free(connection->out.bytes);
    *connection = (Connection){.socket = -1, .broken = true};
}

static void append(Connection *connection, ByteQueue *queue, const void *bytes, size_t size)
{
    char *grown = realloc(queue->bytes, queue->size + size);
    connection->broken |= !grown;
    if (!grown)
        return;
    memcpy(grown + queue->size, bytes, size);
    *queue = (ByteQueue){grown, queue->size + size};
}

static void consume(ByteQueue *queue, size_t size)
{
    queue->size -= size;
    memmove(queue->bytes, queue->bytes + size, queue->size);
}

/* A failed send does not mark the connection broken: the peer may have left messages to read. */
static void flush(Connection *connection)
{
    if (connection->out.size == 0)
        return;
    ssize_t sent = send(connection->socket, connection->out.bytes, connection->out.size,
                        MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent >= 0 || errno != EAGAIN)
        consume(&connection->out, sent >= 0 ? (size_t)sent : connection->out.size);
}

void connection_send(Connection *connection, const void *message, size_t size)
{
    if (connection->broken)
        return;
    append(connection, &connection->out, &(LengthPrefix){(LengthPrefix)size}, sizeof(LengthPrefix));
    append(connection, &connection->out, message, size);
    flush(connection);
}

void connection_transfer(Connection *connection)
{
    flush(connection);
    while (!connection->broken) {
        char block[1 << 16];
        ssize_t size = recv(connection->socket, block, sizeof block, MSG_DONTWAIT);
        if (size < 0 && errno == EAGAIN)
            return;
        if (size > 0)
            append(connection, &connection->in, block, (size_t)size);
        else
            connection->broken = true;
    }
}

static size_t next_size(const Connection *connection)
{
    LengthPrefix size = 0;
    memcpy(&size, connection->in.bytes, sizeof size);
    return size;
}

bool connection_has_message(const Connection *connection)
{
    return connection->in.size >= sizeof(LengthPrefix) &&
           connection->in.size - sizeof(LengthPrefix) >= next_size(connection);
}

void *connection_receive(Connection *connection, size_t *size)
{
    if (!connection_has_message(connection))
        return NULL;
    *size = next_size(connection);
    char *message = calloc(1, *size + 1);
    connection->broken |= !message;
    if (message)
        memcpy(message, connection->in.bytes + sizeof(LengthPrefix), *size);
    consume(&connection->in, sizeof(LengthPrefix) + *size);
    return message;
}

struct pollfd connection_poll_events(const Connection *connection)
{
    return (struct pollfd){connection->broken ? -1 : connection->socket,
                           (short)(POLLIN | (connection->out.size ? POLLOUT : 0)), 0};
}
