/* The Unix socket in a living run's folder. Only the run's owner can come in. */
#pragma once

#include "run/directory.h"

/* Each returns a descriptor, or -1. */

int door_open(const Directory *folder);

/* It does not wait. */
int door_admit(int door);

int door_knock(const Directory *folder, Error *error);

/* Deletes the socket's file. */
void door_remove(const Directory *folder);
