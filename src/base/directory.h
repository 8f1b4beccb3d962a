/* An open directory, whose files are reached through its descriptor. So a long job follows its
 * folder if the folder is renamed, and cannot write into a new folder that takes the old name. */
#pragma once

#include "base/path.h"

typedef struct {
    int descriptor;
    Path path; /* as it was opened, for messages */
} Directory;

/* The current directory (AT_FDCWD). A name in it may be any relative or absolute path. */
extern const Directory working_directory;

/* A failure leaves the Directory zeroed. Closing a zeroed Directory does nothing. */
bool directory_open(Directory *directory, const Directory *parent, const char *name, Error *error);
void directory_close(Directory *directory);

/* Opens a directory, first creating it and its parents if they are missing. */
bool directory_make(Directory *directory, const Directory *parent, const char *name, Error *error);

/* The path of a file in the directory, for use in messages. */
Path directory_path(const Directory *directory, const char *name);

/* The directory's current path. This differs from `path` if the directory has been renamed. */
Path directory_location(const Directory *directory);

bool directory_has(const Directory *directory, const char *name);

/* Whether `name` exists and this process may not write to it. "." is the directory itself. */
bool directory_forbids_writing(const Directory *directory, const char *name);

/* Whether `name` still refers to the file that is open as `descriptor`. */
bool directory_names_file(const Directory *directory, const char *name, int descriptor);

/* Deletes a directory that holds only files. Failures are ignored. */
void directory_remove(const Directory *parent, const char *name);

/* Sets a failure from errno that names a file in the directory. Returns false. */
bool directory_error(const Directory *directory, const char *name, Error *error);
