/* Finds the world that a name or a file stands for: a built-in world, an example or a FILE.c. */
#pragma once

#include "core/world.h"

enum { MAX_SOURCE_BYTES = 1 << 20 };

/* Whether a name is that of a one-file world's source. */
bool world_source_is_file(const char *name);

/* Reads a FILE.c, without building it. */
const World *world_source_read(const char *path, Error *error);

/* Reads a FILE.c that the user has named, which is consent to run it, and builds it. */
const World *world_source_build(const char *path, Error *error);

/* Returns the source of an example, or NULL if there is none of that name. */
const char *world_source_example(const char *name);

/* Finds the world in a preset's `world` key. `source` is its [source] section, or NULL. The path of
 * a FILE.c is relative to the folder of `preset_path`. */
const World *world_source_find(const char *name, const char *source, const char *preset_path,
                               Error *error);
