#include "run/door.h"

#include "run/files.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#define SOCKET_NAME ".socket"

/* A socket's address has room for only 107 bytes, so the folder is named by its descriptor. */
static int reach(const char *folder, bool listening)
{
    int place = open(folder, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (place < 0)
        return -1;
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/" SOCKET_NAME, place);
    const struct sockaddr *general = (const struct sockaddr *)&address;

    int end = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    bool reached =
        end >= 0 && (listening ? fchmod(end, 0600) == 0 &&
                                     bind(end, general, sizeof address) == 0 && listen(end, 8) == 0
                               : connect(end, general, sizeof address) == 0);
    int cause = errno;
    close(place);
    if (!reached && end >= 0)
        close(end);
    errno = cause;
    return reached ? end : -1;
}

static bool is_our_user(int end)
{
    struct ucred peer;
    socklen_t size = sizeof peer;
    return getsockopt(end, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == geteuid();
}

int door_open(const char *folder)
{
    unlink(path_in(folder, SOCKET_NAME).text); /* a killed run's */
    return reach(folder, true);
}

int door_admit(int door)
{
    int guest = accept4(door, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK);
    if (guest < 0 || is_our_user(guest))
        return guest;
    close(guest);
    return -1;
}

int door_knock(const char *folder, Error *error)
{
    int end = reach(folder, false);
    if (end >= 0 && is_our_user(end))
        return end;
    if (end >= 0 || errno == EACCES)
        error_failed(error, "the run in %s belongs to another user", folder);
    else
        error_failed(error, "cannot attach to the run in %s: %s", folder, strerror(errno));
    if (end >= 0)
        close(end);
    return -1;
}

void door_close(int door, const char *folder)
{
    unlink(path_in(folder, SOCKET_NAME).text);
    close(door);
}
