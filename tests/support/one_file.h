/* Helpers for the tests of one-file worlds. They need a scratch folder. */
#pragma once

#include "tests/support/shell.h"

/* Writes the source to w.c, and starts it with seed 1. */
Sim *open_source(const char *source, const char *settings);

/* The value of an attribute of one row of a kind, or NAN if the row is vacant. */
double field_of(Sim *sim, size_t kind, size_t row, const char *name);
