/* Creates and reopens a sweep's folder, which stores its plan. ecotone(5) describes the files. */
#pragma once

#include "study/sweep_plan.h"

enum { SWEEP_VERSION = 1 };

/* The options of `ecotone sweep` that `ecotone run` does not have. */
typedef struct {
    const char **varies;
    size_t vary_count;
    uint64_t replicates;    /* or NOT_GIVEN */
    const char *window;     /* or NULL */
    uint64_t shard, shards; /* --shard I/N, counted from 1; both are 0 without that option */
} SweepOptions;

/* Reads the plan of an existing sweep. Free the sweep even on failure. */
bool sweep_load(Sweep *sweep, const char *path, Error *error);

/* Saves a new plan, or reopens an existing one, of which only the replicates and the window may
 * change. Many processes may call this at once. Free the sweep even on failure. */
bool sweep_open(Sweep *sweep, const Request *request, const SweepOptions *options, Error *error);

/* The files that decide what summary.csv holds. Ends with NULL. */
extern const char *const sweep_plan_files[];
