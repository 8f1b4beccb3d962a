/* The checkpoint file. ecotone(5) describes the format. */
#pragma once

#include "base/files.h"
#include "sim/checkpoint.h"

/* Format 2 adds the labels. A checkpoint without any is written as format 1. */
enum { CHECKPOINT_VERSION = 2 };

/* On failure, errno has the cause. */
bool checkpoint_write(const Checkpoint *checkpoint, FILE *file);

/* Writes a checkpoint to a file, atomically. */
bool checkpoint_save(const Checkpoint *checkpoint, const Directory *directory, const char *name,
                     Error *error);

/* Whether a file has a checkpoint's header or the extension .ckpt. */
bool checkpoint_is(const char *path);

/* Whether a file's header names a later format. A damaged version number does not count. */
bool checkpoint_is_newer(const Directory *directory, const char *name);

/* These validate everything, so that the state is safe to run. An error message begins with the
 * name, and a failure leaves the checkpoint empty. */
bool checkpoint_read(Checkpoint *checkpoint, const Directory *directory, const char *name,
                     Error *error);
bool checkpoint_parse(Checkpoint *checkpoint, const char *name, const void *bytes, size_t size,
                      Error *error);

/* Like checkpoint_parse, but uses the fields of `world` instead of the registered world's. */
bool checkpoint_parse_as(const World *world, Checkpoint *checkpoint, const char *name,
                         const void *bytes, size_t size, Error *error);
