/* A file of agents after it has been read: a table of values that any world can take in. */
#pragma once

#include "core/world.h"

/* A column that sets something. `weight` numbers the weights of a matrix, by output and input. */
typedef struct {
    ShortText name;
    const Attribute *of_kind[MAX_KINDS]; /* NULL where the kind has no such value to set */
    int weight;
} AgentColumn;

enum { NO_STRAIN = -1 };

typedef struct {
    uint64_t line;
    uint8_t kind;
    uint8_t
        alias; /* 0 if the row gave the kind's own name, or else 1 + an index into its aliases */
    int8_t strain; /* an index into the file's strains, or NO_STRAIN */
} AgentRow;

/* A tag has 64 bits, which a double would round. A missing value is NAN in both. */
typedef union {
    double number;
    uint64_t tag;
} AgentValue;

typedef struct AgentFile AgentFile;
struct AgentFile {
    const World *world; /* without strains */
    ShortText name;     /* the stem of the file's name, in safe characters */
    char *path;         /* for messages */
    char *text;         /* as clean CSV */
    uint64_t hash;      /* of the text */

    size_t column_count, row_count, count_of_kind[MAX_KINDS];
    AgentColumn *column;
    AgentRow *row;
    AgentValue *value; /* by row, and then by column */
    ShortText strain[MAX_STRAINS];
    size_t strain_count;

    AgentFile *next;
};

/* Checks the values and the numbers of agents against a set of parameters. */
bool agent_file_check(const AgentFile *file, const Params *params, Error *error);

/* One row of a file on its way into a world. */
struct Arrival {
    const AgentFile *file;
    size_t row;
    bool is_start; /* the run starts from these agents */
    Tick tick;     /* has a seed of its own, for the draws that give the usual starting values */
};

/* The row's value in a column, or `otherwise` if it has none. */
double arrival_value(const Arrival *arrival, const char *column, double otherwise);
uint64_t arrival_tag(const Arrival *arrival, const char *column, uint64_t otherwise);

/* Called for each agent of a file once it is in the world, with its strain's name or NULL. */
typedef bool ArrivalVisitor(void *context, Agent agent, const char *strain, Error *error);

/* Puts a file's agents into a state on the host, which must have rows for them. `first.row` is
 * ignored. At the start, each kind that the file names keeps none of its usual agents, unless its
 * number is fixed. Later, an agent of such a kind replaces a member that is chosen by a draw. */
bool agent_file_apply(const Population *population, Arrival first, ArrivalVisitor *visit,
                      void *context, Error *error);
