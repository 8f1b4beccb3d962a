/* A run at one moment, in memory: all that is needed to go on from there. */
#pragma once

#include "config/preset.h"

typedef struct {
    Preset preset;
    uint64_t tick;
    uint64_t strokes;     /* how many of this tick's the state shows already */
    uint64_t stats_bytes; /* the length of stats.csv, with the rows before this tick */
    uint64_t stats_hash;  /* XXH3-64 of those bytes */
    State state;          /* on the host, and perhaps without scratch */
} Checkpoint;

static inline void checkpoint_free(Checkpoint *checkpoint)
{
    state_free(&checkpoint->state);
    preset_free(&checkpoint->preset);
    *checkpoint = (Checkpoint){0};
}
