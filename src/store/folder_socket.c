#include "store/folder_socket.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#define SOCKET_NAME ".socket"

/* A socket path is limited to 107 bytes, so the folder is addressed through its descriptor. */
static int open_socket(const Directory *folder, bool listening)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/" SOCKET_NAME,
             folder->descriptor);
    const struct sockaddr *generic = (const struct sockaddr *)&address;

    int descriptor = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    bool ok = descriptor >= 0 && (listening ? fchmod(descriptor, 0600) == 0 &&
                                                  bind(descriptor, generic, sizeof address) == 0 &&
                                                  listen(descriptor, 8) == 0
                                            : connect(descriptor, generic, sizeof address) == 0);
    int saved_errno = errno;
    if (!ok && descriptor >= 0)
        close(descriptor);
    errno = saved_errno;
    return ok ? descriptor : -1;
}

static bool peer_is_same_user(int descriptor)
{
    struct ucred peer;
    socklen_t size = sizeof peer;
    return getsockopt(descriptor, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 &&
           peer.uid == geteuid();
}

int folder_socket_listen(const Directory *folder)
{
    folder_socket_remove(folder); /* a killed run may have left its socket file */
    return open_socket(folder, true);
}

int folder_socket_accept(int listener)
{
    int peer = accept4(listener, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK);
    if (peer < 0 || peer_is_same_user(peer))
        return peer;
    close(peer);
    return -1;
}

int folder_socket_connect(const Directory *folder, Error *error)
{
    int descriptor = open_socket(folder, false);
    if (descriptor >= 0 && peer_is_same_user(descriptor))
        return descriptor;
    if (descriptor >= 0 || errno == EACCES)
        error_failed(error, "the run in %s belongs to another user", folder->path.text);
    else
        error_failed(error, "cannot attach to the run in %s: %s", folder->path.text,
                     strerror(errno));
    if (descriptor >= 0)
        close(descriptor);
    return -1;
}

void folder_socket_remove(const Directory *folder)
{
    unlinkat(folder->descriptor, SOCKET_NAME, 0);
}
