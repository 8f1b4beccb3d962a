/* Reads and writes a design: a CSV file with a key in each column and a combination in each row. */
#pragma once

#include "sweep/plan.h"

/* Adds the file's columns to a sweep that has no axes yet, and checks every value. */
bool design_read(Sweep *sweep, const Directory *directory, const char *name, Error *error);

/* A FileWriter for a Sweep, which writes a clean copy of its design. */
bool design_put(const void *context, FILE *file);

/* A hash of the design's values in a combination. It is never 0. */
uint64_t design_row_id(const Sweep *sweep, const Combination *combination);
