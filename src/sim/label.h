/* What is recorded about one individual: its ids, its parents, its life and its strain. */
#pragma once

#include "core/agent_file.h"

#define NOT_YET UINT64_MAX

/* Causes of death besides the world's own. */
enum { CAUSE_OLD_AGE = 0xfff0, CAUSE_REPLACED, CAUSE_ERASED };

/* This is also how a checkpoint stores an individual, so it has no padding. */
typedef struct {
    uint64_t watch_id;
    uint64_t id;           /* from 0, in order of appearance; unique across the kinds */
    uint64_t serial;       /* the same within its kind */
    uint64_t parent, mate; /* their ids, or NOT_YET if it has none */
    uint64_t founder;      /* the id of its earliest ancestor, through first parents */
    uint64_t born, died;   /* tick counts; `died` may be NOT_YET */
    uint16_t kind, cause;
    int32_t strain; /* an index into World.strain, or NO_STRAIN */
} Label;

/* The labels of a checkpoint. `world` names their strains. */
typedef struct {
    Label *label;
    size_t count;
    const World *world;
} Labels;

bool labels_copy(Labels *to, const Labels *from, Error *error);

/* Whether each label could have come from a run of their world. */
bool labels_are_valid(const Labels *labels);

const char *label_cause(const World *world, const Label *label);
