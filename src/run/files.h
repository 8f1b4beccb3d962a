/* Paths, and files that are either whole or absent. */
#pragma once

#include "core/text.h"

#include <limits.h>
#include <stdio.h>

typedef struct {
    char text[PATH_MAX];
} Path;

/* One that would not fit comes back empty, which names no file. */
Path path_in(const char *folder, const char *name);

/* This program's folder under an XDG variable, or else under `usual` in the home folder. */
Path path_of_user(const char *variable, const char *usual);

/* The start of a file's name, in letters, digits and hyphens. It is never empty. */
Word path_stem(const char *path);

bool path_exists(const char *path);
bool path_is_folder(const char *path);
bool path_is_same(const char *a, const char *b);

/* Makes its parents too, if need be. */
bool path_make_folder(const char *path, Error *error);

/* Writes a draft, syncs it and renames it, so that a crash or a full disk leaves the old file.
 * `write` returns false, with errno set, if it fails. */
bool file_replace(const char *folder, const char *name, bool (*write)(const void *what, FILE *file),
                  const void *what, Error *error);

/* All of a file, with a NUL after it, for the caller to free. */
char *file_read(const char *path, size_t most, size_t *size, Error *error);

/* Returns a descriptor that holds the lock, or -1; errno is EAGAIN if another has it. A lock of
 * this kind works over NFS, and ends with its process however that dies. */
int file_lock(const char *path, bool wait, Error *error);
