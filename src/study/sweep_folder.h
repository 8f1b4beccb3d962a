/* A sweep's plan on disk. ecotone(5) describes the files. */
#pragma once

#include "study/sweep_plan.h"

enum { SWEEP_VERSION = 1 };

/* The options of `ecotone sweep` that `ecotone run` does not have. */
typedef struct {
    const char **varies;
    size_t vary_count;
    uint64_t replicates;    /* or NOT_GIVEN */
    const char *window;     /* or NULL */
    uint64_t shard, shards; /* from 1; both are 0 for the whole */
} SweepOptions;

/* Free the sweep even on failure. */
bool sweep_load(Sweep *sweep, const char *path, Error *error);

/* Records a new plan, or takes up the same one again, perhaps with other replicates or another
 * window. Many processes may do so at once. Free the sweep even on failure. */
bool sweep_open(Sweep *sweep, const Request *request, const SweepOptions *design, Error *error);

/* The files that decide what summary.csv holds. Ends with NULL. */
extern const char *const sweep_plan_files[];
