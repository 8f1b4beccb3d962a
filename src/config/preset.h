/* All that decides a run, and where a headless one stops and reports. */
#pragma once

#include "config/schedule.h"

/* Ticks are counted exactly in a double up to here. */
#define MAX_TICK ((uint64_t)1e15)

/* Between the seeds of replicates. Fresh seeds are below it, so two sweeps share none by chance. */
#define SEED_STRIDE 1000000000
#define NOT_GIVEN UINT64_MAX

typedef struct {
    char *name;                 /* the built-in name or the path */
    char *description, *expect; /* either may be NULL */
    const World *world;
    Params params;         /* at the start */
    int place[MAX_PARAMS]; /* of each, for messages */
    Schedule schedule;

    bool has_seed;
    uint64_t seed;
    uint64_t ticks, generations, every; /* each may be NOT_GIVEN */
    bool hash;

    /* Only a run folder's run.ini has these. */
    char *parent;            /* what it was forked from, or NULL */
    uint64_t first_tick;     /* that the folder recorded */
    uint64_t first_schedule; /* a fingerprint of the schedule then; for a fork, of its options */
    uint64_t last_edit;      /* a fingerprint of the last command that edited it */
} Preset;

void preset_free(Preset *preset);

/* On failure the copy is left empty. */
bool preset_copy(Preset *to, const Preset *from, Error *error);

/* Sets one starting value. One from the command line also replaces the preset's [tick 0] entries
 * for that parameter. The range is checked by preset_check. */
bool preset_set(Preset *preset, const char *key, const char *text, int place, Error *error);

/* Takes KEY=VALUE or KEY@TICK=VALUE, as --set does. `now` is NOT_GIVEN for a run that has not
 * begun. Otherwise a bare KEY changes at that tick, the past cannot change, and an edit that would
 * do nothing is left out, so that a command can be repeated. */
bool preset_assign(Preset *preset, const char *assignment, uint64_t now, Error *error);

/* The values and the seed once the edits up to `tick` have applied. The schedule must be sorted. */
Params preset_params_at(const Preset *preset, uint64_t tick);
uint64_t preset_seed_at(const Preset *preset, uint64_t tick);

/* Sorts the schedule, and checks that the values go together at the start and after each edit.
 * Call it once all values are in. */
bool preset_check(Preset *preset, Error *error);

/* Chooses a seed, short enough to type. */
uint64_t preset_fresh_seed(void);

/* The tick that `ticks` and `generations` ask to stop at, whichever is first, or NOT_GIVEN. */
bool preset_stop(const Preset *preset, uint64_t *stop, Error *error);

/* The same, or else the end of the world's last generation, or else FALLBACK_TICKS. It must have
 * been checked. */
enum { FALLBACK_TICKS = 1000 };
uint64_t preset_headless_stop(const Preset *preset);
