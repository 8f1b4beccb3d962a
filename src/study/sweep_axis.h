/* An axis of a sweep, which is one --vary option: some keys, and the values that they all take. */
#pragma once

#include "config/preset.h"

enum { MAX_KEYS = 8, MAX_VALUES = 1000000 };

typedef struct {
    const Param *param;
    uint64_t tick; /* when the value is set; NOT_GIVEN for the start of the run */
} Key;

typedef struct {
    char *text; /* the option's argument, as typed */
    Key key[MAX_KEYS];
    size_t key_count;
    double *value;
    size_t count;
} Axis;

/* Parses KEY+KEY=VALUES. A key may end in @TICK, and each item in the list of values may be a
 * range. Free the axis even on failure. */
bool axis_parse(Axis *axis, const Preset *base, const char *text, Error *error);
void axis_free(Axis *axis);

bool axis_is_same(const Axis *a, const Axis *b);

/* Returns NAME or NAME@TICK, as --set accepts it. */
ShortText key_name(Key key);
