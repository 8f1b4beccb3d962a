/* The syntax of an INI file, as people really type and save one. It knows nothing of presets. */
#pragma once

#include "base/error.h"

#include <stdio.h>

/* One call for each section heading, with a NULL key and value, and one for each key. Space,
 * quotes and comments are gone. It returns false, with the cause, to stop the reading. */
typedef bool IniVisitor(void *context, const char *section, const char *key, const char *value,
                        int line, Error *error);

/* `text` has a NUL after its `size` bytes. A message begins with `name` and the line. */
bool ini_text_read(const char *name, const char *text, size_t size, IniVisitor *visit,
                   void *context, Error *error);

/* Writes `key = text` so that it reads back the same, except that a line break or a byte that is
 * not UTF-8, as a path may have, becomes '?'. */
void ini_text_write(FILE *file, const char *key, const char *text);
