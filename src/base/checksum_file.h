/* Writes and checks a folder's "checksums" file, which has the format of xxhsum(1). It records the
 * hashes that other files in the folder had when a result was written. */
#pragma once

#include "base/files.h"

#define CHECKSUMS_FILE "checksums"

/* `names` ends with NULL. */
bool checksums_write(const Directory *folder, const char *const *names, Error *error);

/* Whether the files still match their recorded hashes. A folder with no checksums file passes,
 * since not every release wrote one. */
bool checksums_match(const Directory *folder, const char *const *names);
