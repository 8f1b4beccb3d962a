/* The checkpoint file. ecotone(5) describes the format. */
#pragma once

#include "base/files.h"
#include "sim/checkpoint.h"

enum { CHECKPOINT_VERSION = 1 };

/* On failure, errno has the cause. */
bool checkpoint_write(const Checkpoint *checkpoint, FILE *file);

/* The same to a file, whole or not at all. */
bool checkpoint_save(const Checkpoint *checkpoint, const Directory *directory, const char *name,
                     Error *error);

/* Whether a file begins as a checkpoint does, or is named as one. */
bool checkpoint_is(const char *path);

/* Whether its header names a later format. One whose version is just damaged does not count. */
bool checkpoint_is_newer(const Directory *directory, const char *name);

/* These check everything, so that the state is safe to run. A message begins with the name, and a
 * failure leaves the checkpoint empty. */
bool checkpoint_read(Checkpoint *checkpoint, const Directory *directory, const char *name,
                     Error *error);
bool checkpoint_parse(Checkpoint *checkpoint, const char *name, const void *bytes, size_t size,
                      Error *error);

/* Parses a checkpoint with the fields of this version of its world, and not the registry's. */
bool checkpoint_parse_as(const World *world, Checkpoint *checkpoint, const char *name,
                         const void *bytes, size_t size, Error *error);
