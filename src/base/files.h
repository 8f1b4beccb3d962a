/* Reads, writes and locks whole files. Every write and close is checked. */
#pragma once

#include "base/directory.h"

#include <stdio.h>

/* Returns NULL, with errno set, on failure. */
FILE *file_open_to_read(const Directory *directory, const char *name);

/* All of a file, with a NUL after it, for the caller to free. */
char *file_read(const Directory *directory, const char *name, size_t most, size_t *size,
                Error *error);

/* Closes a stream that was written to. Returns false, with errno set, if any write failed. */
bool file_close(FILE *file);

/* Writes a file's contents. It returns false, with errno set, if it fails for a reason that is not
 * in the stream's error flag. */
typedef bool FileWriter(const void *what, FILE *file);

/* Writes a file in place and does not sync it. This is fast, but a crash can leave part of it. */
bool file_write(const Directory *directory, const char *name, FileWriter *write, const void *what,
                Error *error);

/* Writes a draft, syncs it and renames it, so that a crash or a full disk leaves the old file. */
bool file_replace(const Directory *directory, const char *name, FileWriter *write, const void *what,
                  Error *error);

/* A FileWriter for a string. */
bool file_put_text(const void *text, FILE *file);

/* Returns a descriptor that holds the lock, or -1; errno is EAGAIN if another has it. A lock of
 * this kind works over NFS, and ends with its process however that dies. */
int file_lock(const Directory *directory, const char *name, bool wait, Error *error);
