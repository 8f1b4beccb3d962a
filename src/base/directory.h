/* An open directory. Its files are reached through the descriptor, so a long job keeps to its own
 * folder when that is renamed, and cannot write into a new folder that takes the old name. */
#pragma once

#include "base/path.h"

typedef struct {
    int descriptor;
    Path path; /* as it was opened, for messages */
} Directory;

/* Names are ordinary paths in this one. */
extern const Directory working_directory;

/* A failure leaves the directory zeroed, and closing a zeroed one does nothing. */
bool directory_open(Directory *directory, const Directory *parent, const char *name, Error *error);
void directory_close(Directory *directory);

/* Opens a directory, after making it and its parents if they are missing. */
bool directory_make(Directory *directory, const Directory *parent, const char *name, Error *error);

/* The path of one of its files, for a message. */
Path directory_path(const Directory *directory, const char *name);

/* Where the directory is now. This differs from its path if it has been renamed. */
Path directory_location(const Directory *directory);

bool directory_has(const Directory *directory, const char *name);

/* Whether `name` exists and this process may not write to it. "." is the directory itself. */
bool directory_forbids_writing(const Directory *directory, const char *name);

/* Whether `name` is still the file that is open as `descriptor`. */
bool directory_names_file(const Directory *directory, const char *name, int descriptor);

/* Deletes a directory that holds only files. Failures are ignored. */
void directory_remove(const Directory *parent, const char *name);
