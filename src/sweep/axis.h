/* An axis of a sweep, which is a --vary option or a column of a design: some keys, and the values
 * that they all take. */
#pragma once

#include "base/id_map.h"
#include "config/preset.h"

enum { MAX_KEYS = 8, MAX_VALUES = 1000000 };

typedef struct {
    const Param *param;
    uint64_t tick;      /* when the value is set; NOT_GIVEN for the start of the run */
    uint64_t last_tick; /* where a ramp ends; otherwise 0 */
} Key;

typedef struct {
    double number;
    double ramp_to; /* the value at a ramp's last tick; otherwise 0 */
} Value;

/* The values of `add@TICK` are files. They act as the choices of a parameter. */
enum { MAX_SWEPT_FILES = 64 };

typedef struct {
    Param param;
    size_t count;
    const char *names[MAX_SWEPT_FILES + 1];
    const AgentFile *file[MAX_SWEPT_FILES];
} FileChoices;

typedef struct {
    enum { AXIS_LIST, AXIS_SAMPLED, AXIS_DESIGN } kind;
    char *text; /* the option's argument or the column's name, as typed */
    Key key[MAX_KEYS];
    size_t key_count;
    FileChoices *files; /* NULL unless the key is `add` */
    bool is_logarithmic;
    double from, to; /* the range of AXIS_SAMPLED */

    /* The values of AXIS_LIST. The other kinds have a count of 1, and no list. */
    Value *value;
    size_t count;
    IdMap positions; /* from axis_value_id */
} Axis;

/* Parses KEY+KEY, where a key may end in @TICK or @FIRST..LAST. It changes the text. */
bool axis_parse_keys(Axis *axis, const World *world, char *text, Error *error);

/* Parses one value and checks its range. `base` is made to hold any file of agents, whose path is
 * taken as preset_find_agents takes it. */
bool axis_parse_value(Axis *axis, Preset *base, const char *text, const char *relative_to,
                      Value *value, Error *error);

void axis_free(Axis *axis);

bool axis_has_same_keys(const Axis *a, const Axis *b);

static inline bool axis_varies(const Axis *axis)
{
    return axis->kind != AXIS_LIST || axis->count > 1;
}

/* Whether each value is a single number, which a plot can place on a scale. */
bool axis_is_numeric(const Axis *axis);

/* Whether any of its keys takes only whole numbers. */
bool axis_is_whole(const Axis *axis);

/* Where a value goes on a scale: a number at itself, and anything else at 0, 1, 2 and so on. */
double axis_position(const Axis *axis, Value value);
bool axis_has_log_scale(const Axis *axis);

/* A hash that is equal for equal values, also in two sweeps. It is never 0. */
uint64_t axis_value_id(const Axis *axis, Value value);

/* A value as the CSV files show it, and as --set takes it. The two differ only for a file. */
ShortText axis_format(const Axis *axis, size_t key, Value value);
ShortText axis_format_for_set(const Axis *axis, size_t key, Value value);

/* For a table or a label. It shortens the numbers of a sample or a design, which may be long. */
ShortText axis_format_briefly(const Axis *axis, Value value);

/* Parses what axis_format gives for the first key. It loads no file, and checks no range. */
bool axis_parse_formatted(const Axis *axis, const char *text, Value *value, Error *error);

/* Returns NAME, NAME@TICK or NAME@FIRST..LAST, as --set accepts it. */
ShortText key_name(Key key);
