#include "tui/state/server_link.h"

#include "base/version.h"
#include "config/preset_file.h"

#include <stdlib.h>

static bool understand(ServerLink *server_connection, const Hello *hello, size_t size,
                       const char *name, Error *error)
{
    if (size < sizeof *hello || strcmp(hello->version, ECOTONE_VERSION) != 0 ||
        hello->frame_bytes != sizeof(Frame) || hello->command_bytes != sizeof(Command))
        return error_failed(error, "%s is run by another build of ecotone (attach with that one)",
                            name);
    server_connection->is_job = hello->is_job;
    return preset_parse(&server_connection->preset, name, hello->preset,
                        size - offsetof(Hello, preset), error);
}

bool server_connection_hear_hello(ServerLink *server_connection, const char *name, Error *error)
{
    connection_pump(&server_connection->connection);
    size_t size = 0;
    Hello *hello = connection_take(&server_connection->connection, &size);
    if (!hello)
        return !server_connection->connection.broken ||
               error_failed(error, "%s has ended, or has too many viewers", name);
    bool understood = understand(server_connection, hello, size, name, error);
    free(hello);
    return understood;
}

void server_connection_send(ServerLink *server_connection, Command command)
{
    server_connection->commands_sent += command.type >= COMMAND_VIEW;
    connection_send(&server_connection->connection, &command, sizeof command);
}

Frame *server_connection_take_frame(ServerLink *server_connection)
{
    connection_pump(&server_connection->connection);
    size_t size = 0;
    Frame *frame = connection_take(&server_connection->connection, &size);
    if (!frame || (size >= sizeof *frame && size == frame_bytes(&frame->view)))
        return frame;
    free(frame);
    server_connection->connection.broken = true;
    return NULL;
}

void server_connection_close(ServerLink *server_connection)
{
    server_connection->connection.socket = -1;
    connection_close(&server_connection->connection);
    preset_free(&server_connection->preset);
}
