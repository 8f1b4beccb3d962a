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

/* What to write, where that is not every agent and column. Each function may be NULL. */
typedef struct {
    DumpColumns columns;
    bool with_tick;
    void *context;
    bool (*includes)(void *context, Agent agent);
    bool (*id)(void *context, Agent agent, uint64_t *id); /* false keeps the agent's own */
    const char *(*strain)(void *context, Agent agent);    /* for a last column */
} DumpFormat;

/* Keeps only the columns in a list with commas, in its order. */
bool dump_choose_columns(DumpColumns *columns, const char *names, Error *error);

static inline bool agent_is_dumped(Agent agent)
{
    return agent.kind->dumps_all_rows || agent.kind->exists(agent);
}

/* Writes a field for each weight. They are empty if `stored` is NULL. */
void dump_weights(const WeightMatrix *matrix, const void *stored, FILE *csv);

void dump_header(const DumpFormat *format, FILE *csv);
void dump_agent(const DumpFormat *format, Agent agent, FILE *csv);

/* The order does not depend on the back end: kinds whose rows are cells go cell by cell, and any
 * others kind by kind, in order of id. */
bool dump_rows(const DumpFormat *format, const Population *population, FILE *csv, Error *error);
