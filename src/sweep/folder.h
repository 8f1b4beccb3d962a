/* Creates a sweep's folder from a command line, or reopens one and applies the options to it. */
#pragma once

#include "sweep/plan.h"

/* The options of `ecotone sweep` that `ecotone run` does not have. */
typedef struct {
    const char **varies;
    size_t vary_count;
    const char *design;     /* or NULL */
    uint64_t sample;        /* or 0 */
    uint64_t replicates;    /* or NOT_GIVEN */
    const char *window;     /* or NULL */
    const char *columns;    /* or NULL */
    SweepSettings settings; /* the other settings; those that are not given are empty */
    uint64_t shard, shards; /* --shard I/N, counted from 1; both are 0 without that option */
} SweepOptions;

/* Saves a new plan, or reopens an existing one, which the options may enlarge or make longer. Many
 * processes may call this at once. The sweep then holds a shared lock that keeps others from
 * enlarging it. It has no refined combinations yet. Free it even on failure. */
bool sweep_open(Sweep *sweep, const Request *request, const SweepOptions *options, Error *error);

/* Whether any process, on any host, has the sweep open in that way. */
bool sweep_is_running(const Directory *folder);

/* When those processes began, by the clock of the folder's file system. */
struct timespec sweep_running_since(const Directory *folder);
