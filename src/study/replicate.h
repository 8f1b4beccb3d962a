/* One run of a sweep, in a run folder of its own. */
#pragma once

#include "study/sweep.h"

typedef enum { RESULT_NONE, RESULT_DONE, RESULT_ENDED, RESULT_FAILED } ResultKind;

/* As runs.csv has them. */
extern const char *const result_names[];

typedef struct {
    ResultKind kind;
    Error cause; /* of a failure */
} Result;

/* RESULT_NONE unless the run has finished, and its statistics are all there. */
Result replicate_result(const Sweep *sweep, uint64_t run);

/* Takes it to its end, or up to a signal, unless it is done or in another process's hands. A run
 * that fails has that as its result; this fails only if the result cannot be written. */
bool replicate_run(const Sweep *sweep, uint64_t run, const Hardware *hardware, Keeping keeping,
                   Error *error);
