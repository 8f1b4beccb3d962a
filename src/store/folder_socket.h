/* The Unix socket in a running job's folder, which viewers attach to. Both ends must belong to the
 * same user. Listen, accept and connect return a non-blocking descriptor, or -1. */
#pragma once

#include "base/directory.h"

int folder_socket_listen(const Directory *folder);

/* Returns -1 at once if no connection is pending. */
int folder_socket_accept(int listener);

int folder_socket_connect(const Directory *folder, Error *error);

/* Deletes the socket's file. */
void folder_socket_remove(const Directory *folder);
