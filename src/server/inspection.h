/* Tracks an agent for a viewer until it dies. */
#pragma once

#include "server/messages.h"
#include "sim/sim.h"

typedef struct {
    WatchedAgent watch;
    InspectedAgent inspected;
    uint64_t last_seen; /* the tick at which `inspected` was read */
    bool has_died;      /* the agent has died, and its id may since have been reused */
} Inspection;

bool inspection_pick(Inspection *inspection, Sim *sim, Picker picker, Error *error);

/* Brings `inspected` up to date. `slot` is the one that was given to sim_watch. */
bool inspection_update(Inspection *inspection, Sim *sim, size_t slot, Error *error);

/* Forgets all that happened after a tick. */
void inspection_rewind(Inspection *inspection, uint64_t tick);
