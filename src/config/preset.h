/* A preset holds all that determines a run: the world, parameters, seed and schedule of edits. It
 * also says when a headless run stops, and how often it writes statistics. */
#pragma once

#include "config/condition.h"
#include "config/schedule.h"

/* The step between replicates' seeds. Fresh seeds are smaller, so sweeps do not overlap. */
#define SEED_STRIDE 1000000000

typedef struct {
    char *name;                 /* the built-in name or the path */
    char *description, *expect; /* either may be NULL */
    const World *world;
    Params params;        /* at the start */
    int line[MAX_PARAMS]; /* where each parameter was given (see LINE_NONE), for messages */
    Schedule schedule;
    const AgentFile **held; /* the files in its [agents NAME] sections */
    size_t held_count;
    bool holds_swept_files; /* it is the start.ini of a sweep that already exists */

    bool has_seed;
    uint64_t seed;
    uint64_t ticks, generations, every; /* each may be NOT_GIVEN */
    bool hash;
    Condition until; /* the run stops as soon as this holds */

    /* Only a run folder's run.ini has these. */
    char *parent;            /* the run that this one was forked from, or NULL */
    uint64_t first_tick;     /* the first tick that the folder recorded */
    uint64_t first_schedule; /* fingerprint of the original schedule, or of a fork's options */
    uint64_t last_edit;      /* fingerprint of the last command that edited the run */
} Preset;

void preset_free(Preset *preset);

/* On failure the copy is left empty. */
bool preset_copy(Preset *to, const Preset *from, Error *error);

/* Sets a parameter's starting value. A value from the command line also removes the preset's [tick
 * 0] entries for that parameter. The range is checked later, by preset_check. */
bool preset_set(Preset *preset, const char *key, const char *text, int line, Error *error);

/* Applies a --set argument: KEY=VALUE, KEY@TICK=VALUE or a ramp. `now` is the run's tick, or
 * NOT_GIVEN for a new run. For a started run, KEY=VALUE applies at `now`, an edit before `now` is
 * an error, and an edit that would change nothing is skipped, so that a command can be repeated. */
bool preset_assign(Preset *preset, const char *assignment, uint64_t now, Error *error);

/* Finds the file that an entry names: one that the preset holds, or else a path. A relative path
 * starts from the folder of `relative_to`, or from the working directory if that is NULL. */
const AgentFile *preset_find_agents(const Preset *preset, const char *name, const char *relative_to,
                                    Error *error);

/* Makes the preset hold a file that no entry of its own may name, as a sweep's start.ini does. */
bool preset_hold_agents(Preset *preset, const AgentFile *file, Error *error);
bool preset_holds_agents(const Preset *preset, const AgentFile *file);

/* Gives the preset's world the strains of all its files. */
bool preset_update_strains(Preset *preset, Error *error);

/* Like edit_parse, and also reads the file of an `add`, as preset_find_agents does. */
bool preset_parse_edit(const Preset *preset, Edit *edit, const char *key, const char *text,
                       const char *relative_to, Error *error);

/* The parameters and the seed after the edits up to `tick`. The schedule must be sorted. */
Params preset_params_at(const Preset *preset, uint64_t tick);
uint64_t preset_seed_at(const Preset *preset, uint64_t tick);

/* Sorts the schedule, and checks that the parameters are valid and consistent at the start and
 * after each tick's edits. Call it after all values are set. */
bool preset_check(Preset *preset, Error *error);

/* Makes the code of a one-file world ready to run, as World.load does. Other worlds need nothing.
 */
bool preset_load_world(const Preset *preset, int architecture, Error *error);

/* Returns a random seed that is short enough to type. */
uint64_t preset_fresh_seed(void);

/* Sets `stop` to the earlier of the limits `ticks` and `generations`, as a tick, or NOT_GIVEN. */
bool preset_stop(const Preset *preset, uint64_t *stop, Error *error);

/* Like preset_stop, but without a limit it returns the end of the world's last generation, or
 * FALLBACK_TICKS if there is none. The preset must have been checked. */
enum { FALLBACK_TICKS = 1000 };
uint64_t preset_headless_stop(const Preset *preset);
