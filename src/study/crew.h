/* Threads that take a sweep's runs as they come free. */
#pragma once

#include "study/sweep_folder.h"

typedef struct Crew Crew;

/* With `alone`, one thread that has all of the request's hardware; otherwise as many as keep its
 * cores and this machine's GPUs busy. They take only the design's shard. */
Crew *crew_start(const Sweep *sweep, const Request *request, const Design *design, bool alone,
                 Error *error);

/* The next run, for a worker elsewhere, who must hand it back once it is over. It returns false
 * when there are no more. */
bool crew_deal(Crew *crew, uint64_t *run);
void crew_hand_back(Crew *crew, uint64_t run);

typedef struct {
    uint64_t over, total; /* of the shard's runs */
    uint64_t settled;     /* every run before this one is over */
    bool busy;
} Headway;

Headway crew_headway(Crew *crew);

/* Such as "2 threads and 1 GPU". */
Word crew_description(const Crew *crew);

/* Deals no more, waits for the threads, and frees it. It fails if one of them did. */
bool crew_finish(Crew *crew, Error *error);
