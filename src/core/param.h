/* A world's parameters. Each is written once, as a row of a list macro:
 *
 *     PARAM(type, name, timing, default, min, max, step, unit, help, [more members of Param])
 *
 * The row gives both the typed member that the rules read and the Param that drives presets,
 * --set, the slider, `list` and the manual. `type` is a ValueType without its TYPE_ prefix. */
#pragma once

#include "base/text.h"
#include "core/value_type.h"

#include <string.h>

enum { MAX_PARAMS = 64 };

typedef enum { PARAM_REAL, PARAM_WHOLE, PARAM_SWITCH, PARAM_CHOICE } ParamType;

/* Whether a parameter is fixed once a run has started, or may change during it. */
typedef enum { AT_START, LIVE } ParamTiming;

typedef struct {
    const char *name;
    size_t index; /* into Params */
    ParamType type;
    ValueType member_type;
    size_t member_offset; /* in the world's struct */
    ParamTiming timing;
    double initial, min, max;
    double step; /* the slider's smallest step */
    const char *unit;
    const char *help;
    const char *const *choices;     /* for PARAM_CHOICE; ends with NULL */
    const char *at_least, *at_most; /* other parameters that bound this one, if any */
    const char *shares_with;        /* the two must add up to at most `max`; set it in both rows */
    /* For one that a released world has gained, so that released presets keep their bytes. Its
     * default may then never change. */
    bool is_omitted_at_default;
} Param;

/* The values as the user gave them, in the order of the rows. */
typedef struct {
    double value[MAX_PARAMS];
} Params;

#define C_TYPE_FLOAT float
#define C_TYPE_DOUBLE double
#define C_TYPE_CHANCE Chance
#define C_TYPE_SWITCH bool
#define C_TYPE_CHOICE uint32_t
#define C_TYPE_UINT32 uint32_t
#define C_TYPE_UINT64 uint64_t
#define C_TYPE_INT32 int32_t
#define C_TYPE_INT64 int64_t

/* A list macro turns its rows into one of these: struct members, indexes into Params named
 * PARAM_name, or Params of a WorldStruct that keeps the members in `rules`. */
#define PARAM_MEMBER(type, name, ...) C_TYPE_##type name;
#define PARAM_INDEX(type, name, ...) PARAM_##name,
/* clang-format off */
#define PARAM_ROW(type, name, ...) \
    {#name, PARAM_##name, PARAM_TYPE_FOR(TYPE_##type), TYPE_##type, offsetof(WorldStruct, rules.name), __VA_ARGS__},
/* clang-format on */
#define PARAM_TYPE_FOR(type)              \
    (type <= TYPE_CHANCE   ? PARAM_REAL   \
     : type == TYPE_SWITCH ? PARAM_SWITCH \
     : type == TYPE_CHOICE ? PARAM_CHOICE \
                           : PARAM_WHOLE)

/* Converts a value, and stores it in the parameter's member of a world's struct. */
void param_store(const Param *param, double value, void *state);

/* Reads a number, a switch or a choice. world_check then checks a number's range. */
bool param_parse(const Param *param, const char *text, double *value, Error *error);

/* The text that param_parse reads back as the same value. */
ShortText param_format(const Param *param, double value);

/* Returns text such as "0 to 1" or "off, on". */
ShortText param_format_range(const Param *param);
