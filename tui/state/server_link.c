#include "tui/state/server_link.h"

#include "base/version.h"
#include "config/preset_file.h"

#include <stdlib.h>

static bool parse_hello(ServerLink *link, const Hello *hello, size_t size, const char *name,
                        Error *error)
{
    if (size < sizeof *hello || strcmp(hello->version, ECOTONE_VERSION) != 0 ||
        hello->frame_bytes != sizeof(Frame) || hello->command_bytes != sizeof(Command))
        return error_failed(error, "%s is run by another build of ecotone (attach with that one)",
                            name);
    link->is_job = hello->is_job;
    return preset_parse(&link->preset, name, hello->preset, size - offsetof(Hello, preset), error);
}

bool server_link_read_hello(ServerLink *link, const char *name, Error *error)
{
    connection_transfer(&link->connection);
    size_t size = 0;
    Hello *hello = connection_receive(&link->connection, &size);
    if (!hello)
        return !link->connection.broken ||
               error_failed(error, "%s has ended, or has too many viewers", name);
    bool ok = parse_hello(link, hello, size, name, error);
    free(hello);
    return ok;
}

void server_link_send(ServerLink *link, Command command)
{
    link->commands_sent += command.type >= COMMAND_VIEW;
    connection_send(&link->connection, &command, sizeof command);
}

Frame *server_link_take_frame(ServerLink *link)
{
    connection_transfer(&link->connection);
    size_t size = 0;
    Frame *frame = connection_receive(&link->connection, &size);
    if (!frame || (size >= sizeof *frame && size == frame_bytes(&frame->view)))
        return frame;
    free(frame);
    link->connection.broken = true;
    return NULL;
}

void server_link_close(ServerLink *link)
{
    link->connection.socket = -1;
    connection_close(&link->connection);
    preset_free(&link->preset);
}
