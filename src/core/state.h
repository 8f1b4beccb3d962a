/* A world's arrays. A table of Fields drives allocation, device copies and the state hash. */
#pragma once

#include "base/error.h"

enum { MAX_TABLES = 8, MAX_FIELDS = 96 };

/* The most rows in a table, since a scan on the GPU counts in an int. */
#define MAX_ROWS ((size_t)INT32_MAX - 1)

/* Vector loops may read this far past the end of an array on the host. */
enum { ARRAY_PADDING = 128 };

typedef enum {
    FIELD_STATE, /* part of the state between ticks */
    FIELD_ID,    /* state, and a uint32_t that identifies the rows of a reorderable table */
    FIELD_TAG,   /* state that begins with a uint64_t id, for rows that come and go: 0 is vacant */
    FIELD_UNHASHED, /* saved in checkpoints but not hashed, so no rule may read it */
    FIELD_SCRATCH,  /* all zero at first; nothing in it decides a later tick */
} FieldRole;

typedef struct {
    const char *name;
    size_t offset; /* of the array's pointer in the world's struct */
    size_t size;   /* of one row, which must have no padding */
    int table;     /* arrays of one table have the same number of rows */
    FieldRole role;
    const void *default_row; /* for a checkpoint that lacks the field; if NULL, it is refused */
} Field;

typedef struct {
    size_t size; /* of the world's struct */
    TABLE(Field) fields;
    size_t death_watch; /* the offset of its DeathWatch */
} Layout;

/* clang-format off */
#define FIELD(Struct, member, table, ...) \
    {(#member), offsetof(Struct, member), sizeof *((Struct *)0)->member, table, __VA_ARGS__}
/* clang-format on */

/* The world's struct, on the host, with arrays that are all on the host or all on a GPU. */
typedef struct {
    const Layout *layout;
    size_t rows[MAX_TABLES];
    void *data;
} State;

/* Makes the struct for `layout` and `rows`, with no arrays yet. */
bool state_create(State *state, Error *error);

/* Allocates the missing host arrays, zeroed. The host's copy of a GPU state needs no scratch. */
bool state_allocate(State *state, bool with_scratch, Error *error);

/* Copies a host state, apart from the scratch arrays. `rows` may be larger than the original's. */
bool state_copy(State *to, const State *from, const size_t *rows, Error *error);

/* Moves a host state into arrays with more rows, and keeps its struct. On failure it is left as it
 * was. */
bool state_grow(State *state, const size_t *rows, bool with_scratch, Error *error);

/* Frees the struct and its host arrays. */
void state_free(State *state);

C_LINKAGE void *state_array(const State *state, const Field *field);
C_LINKAGE void state_set_array(State *state, const Field *field, void *array);
const Field *state_find_field(const State *state, int table, FieldRole role); /* or NULL */
uint64_t state_tag(const State *state, const Field *tags, size_t row);
C_LINKAGE size_t state_array_bytes(const State *state, const Field *field);
size_t state_bytes(const State *state, bool with_scratch);

/* Neither hash depends on the order of rows that have an id or a tag, or on vacant ones. */
uint64_t state_hash_field(const State *state, const Field *field);
uint64_t state_hash(const State *state);
