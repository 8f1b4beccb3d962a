/* What the commands print: messages on stderr, and text on stdout. */
#pragma once

#include "base/error.h"

/* Flushes stdout, and fails if any write to it has failed. */
bool cli_flush_output(Error *error);

/* Writes a line to stderr, with the program's name and without control characters. */
void cli_message(const char *format, ...) PRINTF_LIKE(1, 2);

/* Word-wraps text to 80 columns on stdout. The cursor must already be at column `indent`. */
void cli_wrap(const char *text, int indent);
