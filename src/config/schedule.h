/* The edits that a run undergoes. A preset's [tick N] entries and a viewer's are the same thing. */
#pragma once

#include "core/world.h"

/* Where a value was given: a line of the preset, or one of these. */
enum { PLACE_NOWHERE = 0, PLACE_OPTION = -1 };

typedef struct {
    enum { EDIT_SET, EDIT_PAINT, EDIT_RESEED } kind;
    uint64_t tick;      /* it applies once so many ticks have run */
    const Param *param; /* NULL unless it sets one */
    union {
        double value;
        Stroke stroke;
        uint64_t seed;
    };
    int place;
    size_t number; /* how many were added before it */
} Edit;

enum { MAX_EDITS = 10000000 };

typedef struct {
    Edit *edit;
    size_t count, capacity;
    size_t added; /* this counts those that were removed too */
} Schedule;

/* Puts an edit before the one at `position`, which may be the count. */
bool schedule_insert(Schedule *schedule, size_t position, Edit edit, Error *error);

void schedule_remove(Schedule *schedule, size_t position);

/* In a sorted schedule, the position of the first edit at or after a tick. */
size_t schedule_find(const Schedule *schedule, uint64_t tick);

/* Orders by tick. The edits of one tick stay in the order that they were added in. */
void schedule_sort(Schedule *schedule);

/* The edit that makes this one pointless, or NULL. That is a later edit of the same tick which sets
 * the same parameter, or reseeds too, with no paint between them: a stroke uses the values of the
 * moment. */
const Edit *schedule_overrider(const Schedule *schedule, size_t position);

/* A hash of the edits before tick `end`, which is the same in every release. Of the values that one
 * tick gives a parameter, only the last counts. */
uint64_t schedule_fingerprint(const Schedule *schedule, uint64_t end);

/* Whether it has an edit that does the same at the same tick. */
bool schedule_has(const Schedule *schedule, const Edit *edit);

/* Removes a preset's [tick 0] entries for a parameter, or for the seed if `param` is NULL, because
 * they would override a starting value that the user has just given. */
void schedule_drop_at_start(Schedule *schedule, const Param *param);

bool schedule_copy(Schedule *to, const Schedule *from, Error *error);
void schedule_free(Schedule *schedule);

/* Reads `KEY = TEXT` of a [tick N] section into an edit whose tick is already set. */
bool edit_parse(Edit *edit, const World *world, const char *key, const char *text, Error *error);

typedef struct {
    char text[256];
} EditText;

/* The `KEY = TEXT` that edit_parse reads back as the same edit. */
EditText edit_format(const Edit *edit, const World *world);

/* Whether two edits do the same at the same tick. */
bool edit_is_same(const Edit *a, const Edit *b);
