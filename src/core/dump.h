/* Writes a world's agents as CSV, from the descriptions of their attributes. */
#pragma once

#include "core/world.h"

/* The order does not depend on the back end: a grid goes cell by cell, and any other world kind by
 * kind, in order of id. */
bool dump_agents(const Population *population, FILE *csv, Error *error);
