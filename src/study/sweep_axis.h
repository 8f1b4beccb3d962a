/* An axis of a sweep, which is one --vary option: some keys, and the values that they all take. */
#pragma once

#include "config/preset.h"

enum { MAX_KEYS = 8, MAX_VALUES = 1000000 };

typedef struct {
    const Param *param;
    uint64_t tick; /* when the value is set; NOT_GIVEN for the start of the run */
} Key;

/* The values of `add@TICK` are files. They act as the choices of a parameter. */
enum { MAX_SWEPT_FILES = 64 };

typedef struct {
    Param param;
    const char *names[MAX_SWEPT_FILES + 1];
    const AgentFile *file[MAX_SWEPT_FILES];
} FileChoices;

typedef struct {
    char *text; /* the option's argument, as typed */
    Key key[MAX_KEYS];
    size_t key_count;
    double *value;
    size_t count;
    FileChoices *files; /* NULL unless the key is `add` */
} Axis;

/* Parses KEY+KEY=VALUES. A key may end in @TICK, and each item in the list of values may be a
 * range. `base` is made to hold any files of agents. Free the axis even on failure. */
bool axis_parse(Axis *axis, Preset *base, const char *text, Error *error);
void axis_free(Axis *axis);

bool axis_is_same(const Axis *a, const Axis *b);

/* A value as --set takes it. */
ShortText axis_value_text(const Axis *axis, Key key, double value);

/* Returns NAME or NAME@TICK, as --set accepts it. */
ShortText key_name(Key key);
