#include "store/folder_socket.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#define SOCKET_NAME ".socket"

/* A socket's address has room for only 107 bytes, so the folder is named by its descriptor. */
static int reach(const Directory *folder, bool listening)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/" SOCKET_NAME,
             folder->descriptor);
    const struct sockaddr *general = (const struct sockaddr *)&address;

    int end = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    bool reached =
        end >= 0 && (listening ? fchmod(end, 0600) == 0 &&
                                     bind(end, general, sizeof address) == 0 && listen(end, 8) == 0
                               : connect(end, general, sizeof address) == 0);
    int cause = errno;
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

int folder_socket_listen(const Directory *folder)
{
    folder_socket_remove(folder); /* a killed run's */
    return reach(folder, true);
}

int folder_socket_accept(int listener)
{
    int guest = accept4(listener, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK);
    if (guest < 0 || is_our_user(guest))
        return guest;
    close(guest);
    return -1;
}

int folder_socket_connect(const Directory *folder, Error *error)
{
    int end = reach(folder, false);
    if (end >= 0 && is_our_user(end))
        return end;
    if (end >= 0 || errno == EACCES)
        error_failed(error, "the run in %s belongs to another user", folder->path.text);
    else
        error_failed(error, "cannot attach to the run in %s: %s", folder->path.text,
                     strerror(errno));
    if (end >= 0)
        close(end);
    return -1;
}

void folder_socket_remove(const Directory *folder)
{
    unlinkat(folder->descriptor, SOCKET_NAME, 0);
}
