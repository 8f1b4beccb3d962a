/* Writes the C types of a world's parameters, states and rows, and the checks on each row. */
#pragma once

#include "language/model.h"

void structs_write(const Model *model, FILE *out);
