/* A run's schedule: the edits that apply at given ticks. It holds both a preset's [tick N] entries
 * and the edits made live in a viewer. */
#pragma once

#include "core/agent_file.h"

/* The highest tick. A double represents every tick up to this exactly. */
#define MAX_TICK ((uint64_t)1e15)
#define NOT_GIVEN UINT64_MAX

/* A `line` says where a value was given: a line number in the preset, or one of these. */
enum { LINE_NONE = 0, LINE_COMMAND = -1 };

typedef struct {
    /* EDIT_START gives the agents that the run starts from. It comes before every other edit. */
    enum { EDIT_SET, EDIT_PAINT, EDIT_RESEED, EDIT_ADD, EDIT_START, EDIT_RAMP } kind;
    uint64_t tick;      /* the edit applies after this many ticks have run */
    uint64_t last_tick; /* where an EDIT_RAMP reaches its last value; 0 for other kinds */
    const Param *param; /* NULL unless the kind is EDIT_SET or EDIT_RAMP */
    union {
        double value;
        struct {
            double from, to;
        } ramp;
        Stroke stroke;
        uint64_t seed;
        const AgentFile *agents;
    };
    int line;
    size_t sequence; /* the order of insertion, which keeps sorting stable */
} Edit;

static inline bool edit_has_file(const Edit *edit)
{
    return edit->kind == EDIT_ADD || edit->kind == EDIT_START;
}

/* A stroke changes the agents once, whereas other edits change a setting. */
static inline bool edit_is_stroke(const Edit *edit)
{
    return edit->kind == EDIT_PAINT || edit_has_file(edit);
}

/* How a preset names a file that it holds: by its name and part of its hash. */
ShortText agents_reference(const AgentFile *file);

enum { MAX_EDITS = 10000000 };

typedef struct {
    Edit *edit;
    size_t count, capacity;
    size_t next_sequence;
} Schedule;

/* Inserts an edit at `position`. A position equal to the count appends it. */
bool schedule_insert(Schedule *schedule, size_t position, Edit edit, Error *error);

void schedule_remove(Schedule *schedule, size_t position);

/* The position of the first edit at or after `tick`. The schedule must be sorted. */
size_t schedule_find(const Schedule *schedule, uint64_t tick);

/* Sorts by tick. The edits of one tick stay in their order of insertion. */
void schedule_sort(Schedule *schedule);

/* Returns the edit that overrides the one at `position`, or NULL. That is a later edit of the same
 * tick that sets the same parameter, or also reseeds. There must be no stroke between the two,
 * because a stroke uses the values in effect when it is applied. */
const Edit *schedule_overrider(const Schedule *schedule, size_t position);

/* A hash of the edits before tick `end`. It must stay the same in every release. If one tick sets a
 * parameter several times, only the last value is hashed. */
uint64_t schedule_fingerprint(const Schedule *schedule, uint64_t end);

/* The strokes up to and including those of `tick`. */
size_t schedule_count_strokes(const Schedule *schedule, uint64_t tick);

/* Whether the schedule has an edit equal to this one, by edit_is_same. */
bool schedule_has(const Schedule *schedule, const Edit *edit);

/* Removes a preset's [tick 0] entries for a parameter, or for the seed if `param` is NULL, because
 * they would override a starting value that the user has just given. */
void schedule_drop_at_start(Schedule *schedule, const Param *param);

bool schedule_copy(Schedule *to, const Schedule *from, Error *error);
void schedule_free(Schedule *schedule);

/* Parses TICK, or the FIRST..LAST of a ramp. `last_tick` is 0 for a single tick. */
bool edit_parse_ticks(const char *text, uint64_t *tick, uint64_t *last_tick, Error *error);
ShortText edit_format_ticks(uint64_t tick, uint64_t last_tick);

/* Parses a ramp's FROM..TO, and checks that the parameter can be ramped. */
bool edit_parse_ramp(const Param *param, const char *text, double *from, double *to, Error *error);
ShortText edit_format_ramp(double from, double to);

/* Parses `KEY = TEXT` from a [tick N] section into an edit whose ticks are already set. The
 * preset itself parses `add`. */
bool edit_parse(Edit *edit, const World *world, const char *key, const char *text, Error *error);

typedef struct {
    char text[256];
} EditText;

/* The value, or the FROM..TO, of an edit that has a parameter. */
ShortText edit_format_value(const Edit *edit);

/* Formats an edit as the `KEY = TEXT` that edit_parse reads. */
EditText edit_format(const Edit *edit, const World *world);

/* Whether two edits have the same tick and the same effect. */
bool edit_is_same(const Edit *a, const Edit *b);
