/* The edits that a run undergoes. A preset's [tick N] entries and a viewer's are the same thing. */
#pragma once

#include "core/world.h"

/* Where a value was given: a line of the preset, or one of these. */
enum { PLACE_NOWHERE = 0, PLACE_OPTION = -1 };

typedef struct {
    uint64_t tick;      /* it applies once so many ticks have run */
    const Param *param; /* NULL for a stroke of paint */
    union {
        double value;
        Stroke stroke;
    };
    int place;
    size_t number; /* how many were added before it */
} Edit;

typedef struct {
    Edit *edit;
    size_t count, capacity;
} Schedule;

/* Puts an edit before the one at `position`, which may be the count. */
bool schedule_insert(Schedule *schedule, size_t position, Edit edit, Error *error);

/* Orders by tick. The edits of one tick stay in the order that they were added in. */
void schedule_sort(Schedule *schedule);

/* Whether a later edit of the same tick sets the same parameter; if so, the first such. */
const Edit *schedule_overrider(const Schedule *schedule, size_t position);

bool schedule_copy(Schedule *to, const Schedule *from, Error *error);
void schedule_free(Schedule *schedule);

/* Reads `KEY = TEXT` of a [tick N] section into an edit whose tick is already set. */
bool edit_parse(Edit *edit, const World *world, const char *key, const char *text, Error *error);
