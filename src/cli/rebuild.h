/* Rebuilds the one-file world on screen from its file, and carries the sliders over to it. */
#pragma once

#include "store/run_request.h"

typedef struct {
    Request request; /* that opened the run; after a rebuild, it opens the new one */
    Error notice;    /* to show with the new run */

    /* Private. The request's assignments point into these. */
    const char *assignments[MAX_PARAMS + 256];
    EditText texts[MAX_PARAMS];
} Rebuild;

/* `running` is the preset of the run on screen, and `sliders` its values. On failure, such as a
 * mistake in the file, the request is left as it was. `context` is the Rebuild. */
bool rebuild_world(void *context, const Preset *running, const Params *sliders, uint64_t seed,
                   Error *error);
