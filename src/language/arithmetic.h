/* Evaluates the arithmetic in declarations, such as `100 * p->scale`, without compiled code. It may
 * use + - * /, brackets, numbers and the names that #define gives them, in double precision. */
#pragma once

#include "language/model.h"

/* With `params` NULL, the expression may not use parameters. Otherwise `used` gains a bit for each
 * parameter that it does use. */
bool arithmetic_evaluate(const Model *model, Tokens expression, const Params *params, double *value,
                         uint64_t *used, Error *error);
