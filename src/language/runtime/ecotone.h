/* The runtime of a one-file world: all that its rules can call. ecotone-rules(7) is the reference.
 *
 * The translator in src/language turns a call of NAME into a call of eco_NAME, and defines
 * ECO_SHAPE and ECO_WRAPS first. These headers compile as C and as CUDA C++, and need no C library.
 * The build joins them, in this order, into the one file that the program embeds.
 *
 * Every result that they give is fixed for version 1 of the language. */
#pragma once

#include "language/runtime/state.h"

#include "language/runtime/checks.h"

#include "language/runtime/maths.h"

#include "language/runtime/call.h"

#include "language/runtime/space.h"

#include "language/runtime/lifecycle.h"

#include "language/runtime/search.h"

#include "language/runtime/pairs.h"

#include "language/runtime/passes.h"
