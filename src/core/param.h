/* A world's parameters. One row drives presets, --set, the slider, `list` and the manual. */
#pragma once

#include "base/text.h"

#include <string.h>

enum { MAX_PARAMS = 64 };

typedef enum { PARAM_REAL, PARAM_WHOLE, PARAM_SWITCH, PARAM_CHOICE } ParamType;

typedef enum { AT_START, LIVE } ParamTiming;

typedef struct {
    const char *name;
    size_t index; /* into Params */
    ParamType type;
    ParamTiming timing;
    double initial, min, max;
    double step; /* the least that the slider moves */
    const char *unit;
    const char *help;
    const char *const *choices;     /* for PARAM_CHOICE; ends with NULL */
    const char *at_least, *at_most; /* other parameters that bound this one, if any */
    const char *shares_with;        /* the two must add up to at most `max`; set it in both rows */
} Param;

/* Every type is held as a double. A world names the values with a struct of doubles of its own. */
typedef struct {
    double value[MAX_PARAMS];
} Params;

/* Starts a row for a member of such a struct. The members of Param from `type` on follow it. */
#define PARAM(Struct, member) .name = #member, .index = offsetof(Struct, member) / sizeof(double)

/* The values as such a struct. */
#define PARAMS_AS(Struct, params) (*(Struct *)memcpy(&(Struct){0}, params, sizeof(Struct)))

/* Reads a number, a switch or a choice. world_check then checks a number's range. */
C_LINKAGE bool param_parse(const Param *param, const char *text, double *value, Error *error);

/* What param_parse reads back as the same value. */
C_LINKAGE ShortText param_format(const Param *param, double value);

/* Such as "0 to 1" or "off, on". */
C_LINKAGE ShortText param_format_range(const Param *param);
