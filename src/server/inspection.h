/* Follows one agent for a viewer, to its end. On a GPU each look copies the state to the host. */
#pragma once

#include "server/messages.h"
#include "sim/sim.h"

typedef struct {
    WatchedAgent watch;
    InspectedAgent inspected;
    uint64_t seen; /* the tick that the subject is from */
    bool is_over;  /* its fate is known, and its id may be another's by now */
} Inspection;

bool inspection_pick(Inspection *inspection, Sim *sim, Picker picker, Error *error);

/* Brings the subject up to date. `slot` is where its watch was given to the simulation. */
bool inspection_update(Inspection *inspection, Sim *sim, size_t slot, Error *error);

/* Forgets all that happened after a tick. */
void inspection_rewind(Inspection *inspection, uint64_t tick);
