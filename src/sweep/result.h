/* The file "result" in the folder of a sweep's run, which says how the run ended. */
#pragma once

#include "base/files.h"
#include "config/preset.h"

#define RESULT_FILE "result"

typedef enum { RESULT_NONE, RESULT_DONE, RESULT_ENDED, RESULT_REACHED, RESULT_FAILED } ResultKind;

/* Indexed by ResultKind, and used in the status column of runs.csv. */
extern const char *const result_names[];

typedef struct {
    ResultKind kind;
    Error cause; /* why the run failed; with RESULT_NONE, why a stored result is stale, or empty */
} Result;

/* Returns RESULT_NONE unless the run has failed, or has finished with the planned settings and is
 * unchanged since. `planned` is NULL if the plan gives no valid preset for this run. */
Result result_read(const Directory *folder, const Preset *planned);

bool result_write(const Directory *folder, const Result *result, Error *error);

/* Deletes the result file, the checksums, and the plots that were drawn from the result. */
void result_remove(const Directory *folder);
