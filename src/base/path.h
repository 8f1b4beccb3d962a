/* File paths as text. directory.h reaches files through an open directory instead. */
#pragma once

#include "base/text.h"

#include <limits.h>

typedef struct {
    char text[PATH_MAX];
} Path;

/* Formats like snprintf, and truncates text that is too long. */
Path path_format(const char *format, ...) PRINTF_LIKE(1, 2);

/* Joins a folder and a name. If the result would not fit, it is empty, which names no file. */
Path path_join(const char *folder, const char *name);

/* Returns $VARIABLE/ecotone for an XDG variable, or else $HOME/FALLBACK/ecotone. */
Path path_of_user(const char *variable, const char *fallback);

/* The base name up to its first dot, cut to 19 letters, digits and hyphens. It is never empty. */
ShortText path_stem(const char *path);

/* The path quoted for a shell, for a message that suggests a command. */
Path path_for_shell(const char *path);

bool path_exists(const char *path);
bool path_is_folder(const char *path);
bool path_is_same(const char *a, const char *b);
