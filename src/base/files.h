/* Reads, writes and locks whole files. Every write and close is checked. */
#pragma once

#include "base/directory.h"

#include <stdio.h>

/* Returns NULL, with errno set, on failure. */
FILE *file_open_to_read(const Directory *directory, const char *name);

/* Returns the whole file with a NUL appended, or NULL on failure. The caller frees it. */
char *file_read(const Directory *directory, const char *name, size_t max_size, size_t *size,
                Error *error);

/* Closes a stream that was written to. Returns false, with errno set, if any write failed. */
bool file_close(FILE *file);

/* A callback that writes a file's contents. It need not check its writes. It returns false, with
 * errno set, for a failure that the stream's error flag does not record. */
typedef bool FileWriter(const void *context, FILE *file);

/* Writes a file in place, without syncing. This is fast, but a crash can leave a partial file. */
bool file_write(const Directory *directory, const char *name, FileWriter *write,
                const void *context, Error *error);

/* Writes, syncs and renames a temporary file, so a crash or a full disk leaves the old file. */
bool file_replace(const Directory *directory, const char *name, FileWriter *write,
                  const void *context, Error *error);

/* Returns what `write` writes, for the caller to free, or NULL if memory runs out. */
char *file_write_to_string(FileWriter *write, const void *context, size_t *size, Error *error);

/* A FileWriter for a string. */
bool file_put_text(const void *text, FILE *file);

/* Returns a descriptor that holds an exclusive lock, or -1. errno is EAGAIN if the file is already
 * locked. This is an OFD lock: it works over NFS, and is released however the process dies. */
int file_lock(const Directory *directory, const char *name, bool wait, Error *error);

/* Like file_lock with `wait`, for a lock that many processes may hold at once. */
int file_lock_shared(const Directory *directory, const char *name, Error *error);

/* Whether any process holds either kind of lock. It needs no write access. */
bool file_is_locked(const Directory *directory, const char *name);
