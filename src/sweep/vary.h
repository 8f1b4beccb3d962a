/* Parses the argument of --vary into an axis. */
#pragma once

#include "sweep/axis.h"

/* The text is KEYS=VALUES, where the values are a list that may hold ranges, or the FROM..TO of a
 * sample. `base` is made to hold any files of agents. Free the axis even on failure. */
bool vary_parse(Axis *axis, Preset *base, const char *text, Error *error);
