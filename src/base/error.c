#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

PRINTF_LIKE(3, 0)
static void set_error(Error *error, Status status, const char *format, va_list arguments)
{
    error->status = status;
    vsnprintf(error->text, sizeof error->text, format, arguments);
}

bool error_failed(Error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_error(error, STATUS_FAILED, format, arguments);
    va_end(arguments);
    return false;
}

bool error_input(Error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_error(error, STATUS_BAD_INPUT, format, arguments);
    va_end(arguments);
    return false;
}

bool error_at(Error *error, const char *format, ...)
{
    Error cause = *error;
    Error place;
    va_list arguments;
    va_start(arguments, format);
    set_error(&place, cause.status, format, arguments);
    va_end(arguments);

    /* A very long prefix is truncated, so that the cause still fits. */
    snprintf(error->text, sizeof error->text, "%.400s: %.600s", place.text, cause.text);
    return false;
}

bool error_no_memory(Error *error)
{
    return error_failed(error, "out of memory");
}
