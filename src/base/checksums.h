/* A file named "checksums" records what other files of its folder held when a result was made. It
 * has the format of xxhsum(1). */
#pragma once

#include "base/files.h"

#define CHECKSUMS_FILE "checksums"

/* `names` ends with NULL. */
bool checksums_write(const Directory *folder, const char *const *names, Error *error);

/* Whether the files still hold the same. A folder with no checksums passes, since not every release
 * wrote them. */
bool checksums_match(const Directory *folder, const char *const *names);
