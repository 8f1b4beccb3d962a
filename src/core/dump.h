/* Writes a world's agents as CSV, from the descriptions of their attributes. */
#pragma once

#include "core/world.h"

enum { MAX_DUMPED = 1030 };

/* For each column: the first attribute with its name, and each kind's own attribute or NULL. */
typedef struct {
    size_t count;
    const Attribute *column[MAX_DUMPED];
    const Attribute *of_kind[MAX_KINDS][MAX_DUMPED];
} DumpColumns;

void dump_find_columns(DumpColumns *columns, const World *world);

/* The order does not depend on the back end: kinds whose rows are cells go cell by cell, and any
 * others kind by kind, in order of id. */
bool dump_agents(const Population *population, FILE *csv, Error *error);
