/* A checkpoint in memory: everything needed to resume a run from one tick. */
#pragma once

#include "config/preset.h"
#include "sim/label.h"

#include <stdlib.h>

typedef struct {
    Preset preset;
    uint64_t tick;
    uint64_t strokes;     /* paint strokes of this tick that are already applied */
    uint64_t stats_bytes; /* the length of stats.csv up to, but not including, this tick's row */
    uint64_t stats_hash;  /* XXH3-64 of those bytes */
    State state;          /* in host memory; the scratch arrays may be missing */
    Labels labels;        /* `label` is NULL unless the run was being tracked */
} Checkpoint;

static inline void checkpoint_free(Checkpoint *checkpoint)
{
    state_free(&checkpoint->state);
    free(checkpoint->labels.label);
    preset_free(&checkpoint->preset);
    *checkpoint = (Checkpoint){0};
}
