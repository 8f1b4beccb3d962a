/* What the commands print: messages on stderr, and text on stdout. */
#pragma once

#include "base/error.h"

/* Flushes stdout, and fails if any write to it has failed. */
bool cli_flush_output(Error *error);

/* Writes a line to stderr, with the program's name and without control characters. */
void cli_message(const char *format, ...) PRINTF_LIKE(1, 2);

/* Writes text to stdout in lines of up to 80 columns, from column `indent` where the caller is. */
void cli_wrap(const char *text, int indent);
