/* Error reporting. A function that fails fills in an Error: a message and an exit status. */
#pragma once

#include "base/host_device.h"

typedef enum { STATUS_DONE = 0, STATUS_FAILED = 1, STATUS_BAD_INPUT = 2 } Status;

typedef struct {
    Status status;
    char text[1024];
} Error;

#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))

/* These all return false, so that a caller can `return error_input(...)`. */

/* Reports a failure at run time (STATUS_FAILED). */
C_LINKAGE bool error_failed(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Reports invalid input from the user (STATUS_BAD_INPUT). */
bool error_input(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Prefixes the existing message with the formatted text and ": ". The status is kept. */
bool error_at(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

C_LINKAGE bool error_no_memory(Error *error);
