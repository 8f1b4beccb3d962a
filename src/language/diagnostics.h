/* Reduces the output of gcc, clang or nvcc to one message about the user's own source. */
#pragma once

#include "language/model.h"

/* Sets `error` to the first error in the log, as "FILE:LINE: ...". Returns false if the log has no
 * error that can be traced to a line of the source. */
bool diagnostics_find_error(const char *log, const Model *model, Error *error);
