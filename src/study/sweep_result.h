/* The file "result" in the folder of a sweep's run, which says how the run ended. */
#pragma once

#include "base/files.h"
#include "config/preset.h"

typedef enum { RESULT_NONE, RESULT_DONE, RESULT_ENDED, RESULT_FAILED } ResultKind;

/* As runs.csv has them. */
extern const char *const result_names[];

typedef struct {
    ResultKind kind;
    Error cause; /* of a failure; with RESULT_NONE, why a stored result is stale, or empty */
} Result;

/* RESULT_NONE unless the run has finished, was made with the planned settings, and has not been
 * changed since. `planned` is NULL if the plan's values cannot be run. */
Result result_read(const Directory *folder, const Preset *planned);

bool result_write(const Directory *folder, const Result *result, Error *error);

/* Deletes it, together with the plots that were drawn from it. */
void result_remove(const Directory *folder);
