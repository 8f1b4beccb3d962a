/* Looks up a world by index or by name. */
#pragma once

#include "core/world.h"

/* Ends with NULL. */
extern const World *const worlds[];

const World *registry_find(const char *name, Error *error);
