/* The Unix socket in a living run's folder. Only the run's owner can come in. */
#pragma once

#include "core/error.h"

/* Each returns a descriptor, or -1. */

int door_open(const char *folder);

/* It does not wait. */
int door_admit(int door);

int door_knock(const char *folder, Error *error);

void door_close(int door, const char *folder);
