#include "tui/remote.h"

#include "run/preset_file.h"
#include "run/version.h"

#include <stdlib.h>

static bool understand(Remote *remote, const Greeting *greeting, size_t size, const char *name,
                       Error *error)
{
    if (size < sizeof *greeting || strcmp(greeting->version, ECOTONE_VERSION) != 0 ||
        greeting->frame_bytes != sizeof(Frame) || greeting->command_bytes != sizeof(Command))
        return error_failed(error, "%s is run by another build of ecotone (attach with that one)",
                            name);
    remote->is_job = greeting->is_job;
    return preset_parse(&remote->preset, name, greeting->preset, size - offsetof(Greeting, preset),
                        error);
}

bool remote_hear_greeting(Remote *remote, const char *name, Error *error)
{
    link_pump(&remote->link);
    size_t size = 0;
    Greeting *greeting = link_take(&remote->link, &size);
    if (!greeting)
        return !remote->link.broken ||
               error_failed(error, "%s has ended, or has too many viewers", name);
    bool understood = understand(remote, greeting, size, name, error);
    free(greeting);
    return understood;
}

void remote_send(Remote *remote, Command command)
{
    remote->commands_sent += command.type >= COMMAND_VIEW;
    link_send(&remote->link, &command, sizeof command);
}

Frame *remote_take_frame(Remote *remote)
{
    link_pump(&remote->link);
    size_t size = 0;
    Frame *frame = link_take(&remote->link, &size);
    if (!frame || (size >= sizeof *frame && size == frame_bytes(&frame->view)))
        return frame;
    free(frame);
    remote->link.broken = true;
    return NULL;
}

void remote_close(Remote *remote)
{
    remote->link.socket = -1;
    link_close(&remote->link);
    preset_free(&remote->preset);
}
