/* One --vary: some keys, and the values that they take together. */
#pragma once

#include "config/preset.h"

enum { MAX_KEYS = 8, MAX_VALUES = 1000000 };

typedef struct {
    const Param *param;
    uint64_t tick; /* NOT_GIVEN for the start */
} Key;

typedef struct {
    char *text; /* as it was given */
    Key key[MAX_KEYS];
    size_t key_count;
    double *value;
    size_t count;
} Axis;

/* Takes KEY+KEY=VALUES, where a key may have @TICK and each of a list of values may be a range.
 * Free it even on failure. */
bool axis_parse(Axis *axis, const Preset *base, const char *text, Error *error);
void axis_free(Axis *axis);

bool axis_is_same(const Axis *a, const Axis *b);

/* As --set takes it. */
ShortText key_name(Key key);
