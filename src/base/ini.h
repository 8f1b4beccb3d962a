/* Reads and writes INI syntax, tolerating what editors and people produce. */
#pragma once

#include "base/error.h"

#include <stdio.h>

/* Called for each section heading (with a NULL key and value) and for each key. Blanks, quotes and
 * comments are already removed. To stop the parse, it sets the error and returns false. */
typedef bool IniVisitor(void *context, const char *section, const char *key, const char *value,
                        int line, Error *error);

/* `text` must have a NUL after its `size` bytes. Error messages begin with "NAME:LINE: ". */
bool ini_read(const char *name, const char *text, size_t size, IniVisitor *visit, void *context,
              Error *error);

/* Writes `key = "text"`, quoted so that it reads back unchanged. The exception is that a line break
 * or a byte that is not UTF-8, which a path may contain, becomes '?'. */
void ini_write_text(FILE *file, const char *key, const char *text);

/* Like ini_write_text, for the first `length` bytes of the text. */
void ini_write_part(FILE *file, const char *key, const char *text, size_t length);
