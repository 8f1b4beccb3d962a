/* Makes a World from the source of a one-file world. That runs none of its code: World.load builds
 * and loads the code when a simulation starts, if the user trusts it. */
#pragma once

#include "core/world.h"

/* `name` is the world's name in presets, and `file` names the source in messages. A world is never
 * freed, and the same name and source always give the same pointer. Returns NULL on a mistake. */
const World *custom_world(const char *name, const char *file, const char *source, Error *error);

/* Records that the user has agreed to run the world. */
void custom_world_trust(const World *world);
