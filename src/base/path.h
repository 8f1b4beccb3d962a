/* File paths as text. directory.h reaches files through an open directory instead. */
#pragma once

#include "base/text.h"

#include <limits.h>

typedef struct {
    char text[PATH_MAX];
} Path;

/* Joins a folder and a name. If the result would not fit, it is empty, which names no file. */
Path path_in(const char *folder, const char *name);

/* This program's folder under an XDG variable, or else under `usual` in the home folder. */
Path path_of_user(const char *variable, const char *usual);

/* The start of a file's name, in letters, digits and hyphens. It is never empty. */
ShortText path_stem(const char *path);

/* The path as one word of a shell command, for a message that suggests a command. */
Path path_for_shell(const char *path);

bool path_exists(const char *path);
bool path_is_folder(const char *path);
bool path_is_same(const char *a, const char *b);
