/* Reduces the output of gcc, clang or nvcc to one message about the user's own source. */
#pragma once

#include "base/error.h"

/* Sets `error` to the first error in the log, as "FILE:LINE: ...". Returns false if the log has no
 * error that can be traced to a line of the source. */
bool diagnostics_find_error(const char *log, const char *file, Error *error);
