/* The Unix socket in a living run's folder. Only the run's owner can come in. */
#pragma once

#include "base/directory.h"

/* Each returns a descriptor, or -1. */

int folder_socket_listen(const Directory *folder);

/* It does not wait. */
int folder_socket_accept(int listener);

int folder_socket_connect(const Directory *folder, Error *error);

/* Deletes the socket's file. */
void folder_socket_remove(const Directory *folder);
