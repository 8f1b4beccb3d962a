/* What the source of a one-file world declares. Reading it runs none of the world's code. */
#pragma once

#include "core/param.h"
#include "core/sprite.h"
#include "language/runtime/state.h"
#include "language/tokens.h"

enum { LANGUAGE_VERSION = 1 };

enum {
    MAX_NAME_LENGTH = 31,
    MAX_MODEL_FIELDS = 32, /* of one table */
    MAX_ARRAY_LENGTH = 64,
    MAX_STATE_TYPES = 8,
    MAX_STATES = 16,
    MAX_ITEMS = 200,
    MAX_DEATH_CAUSES = 32
};

/* A set of named states. */
typedef struct {
    const char *name;
    const char *state[MAX_STATES + 1]; /* ends with NULL */
    int count;
} StateType;

typedef struct {
    const char *name, *help;
    enum { FIELD_INT, FIELD_FLOAT, FIELD_BOOL, FIELD_VEC } type;
    const StateType *states; /* or NULL; the type is then FIELD_INT */
    int length;              /* of an array, or else 0 */
    bool has_range, is_gene;
    double low, high;
    size_t offset; /* in the row */
} ModelField;

/* A kind of agent, the cells or the globals. */
typedef struct {
    const char *name; /* NULL if the world has no such table */
    Tokens count;     /* of agents at the start */
    ModelField field[MAX_MODEL_FIELDS];
    size_t field_count;
    size_t row_bytes, padding;
} ModelTable;

/* What a piece of code does, including through the helpers that it calls. */
typedef struct {
    uint32_t reads, searches; /* a bit for each table that it reads other rows of, or searches */
    uint32_t births;          /* a bit for each table that it adds agents to */
    uint32_t columns;
    uint64_t params;
    bool moves, kills, draws;
} Effects;

typedef enum {
    ITEM_DEFINITION, /* a constant or a type, in plain C */
    ITEM_HELPER,
    ITEM_START,
    ITEM_RULE,
    ITEM_PAIR,
    /* The items from here on are columns. */
    ITEM_COUNT,
    ITEM_SUM,
    ITEM_MEAN,
    ITEM_SD,
    ITEM_LEAST,
    ITEM_MOST,
    ITEM_VALUE
} ItemType;

/* Something at the top level of the file that becomes code. */
typedef struct {
    ItemType type;
    const Token *first;
    const char *name, *help;
    uint32_t table, other_table;
    Tokens head;       /* of a helper: its type, name and parameters */
    Tokens preference; /* of a PAIR; may be empty */
    Tokens radius;     /* of a PAIR */
    Tokens condition;  /* may be empty */
    Tokens body;       /* a block with its braces, a column's value, or a whole definition */

    uint32_t column;
    const ModelField *global; /* for an ITEM_VALUE that reports a global */
    char glyph;               /* for an ITEM_COUNT that is drawn: a kind of agent, or a SHOW */
    Hue hue;

    Effects effects; /* set by the translation */
} Item;

typedef struct {
    const char *file; /* for messages */
    TokenList tokens;

    const char *summary;
    int shape; /* ECO_GRID, ECO_PLANE or ECO_CUBE */
    bool wraps;
    Tokens side[2];
    Tokens generation_ticks, generations; /* empty without generations */

    Param param[ECO_MAX_PARAMS];
    size_t param_count;
    uint64_t size_params; /* a bit for each parameter that a size or a count depends on */
    StateType states[MAX_STATE_TYPES];
    size_t state_type_count;
    ModelTable table[ECO_TABLES];
    uint32_t kind_count;
    Item item[MAX_ITEMS];
    size_t item_count;
    const Item *column[ECO_MAX_COLUMNS];
    uint32_t column_count, species_count;

    /* Set by the translation. */
    const char *death_causes[MAX_DEATH_CAUSES];
    size_t death_cause_count;
    char *code; /* C that follows the runtime's header */
} Model;

#define EACH_ITEM(each, model)                             \
    for (__typeof__(*(model)->item) *each = (model)->item; \
         each < (model)->item + (model)->item_count; each++)

void model_free(Model *model);

/* Reports a mistake in the source, as "FILE:LINE: ...". Returns false. */
bool model_error(const Model *model, const Token *at, Error *error, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* Reads the name of a table: a kind of agent, "cells" or "world". */
bool model_find_table(const Model *model, Tokens name, uint32_t *table, Error *error);

/* Reads the name that follows "p->". */
const Param *model_find_param(const Model *model, const Token *name, Error *error);

/* How many numbers a field holds, and the bytes of each. */
size_t field_parts(const ModelField *field);
size_t field_part_bytes(const ModelField *field);

bool item_is_rule(const Item *item);
bool item_pairs_anywhere(const Item *item);

/* Rough nanoseconds for one row. */
double item_cost(const Item *item);

/* A bit for each table whose existing rows a rule may change. */
uint32_t item_writes(const Item *item);

/* A bit for each table that a rule both changes and reads other rows of. */
uint32_t item_snapshots(const Item *item);

/* The table that a rule adds agents to, or its own if it has no births. */
uint32_t item_child_table(const Item *item);

/* Returns text such as "the rule 'graze' of sheep". */
typedef struct {
    char text[96];
} ItemTitle;

ItemTitle item_title(const Model *model, const Item *item);
