/* Applies a simulation's schedule. Only sim_edit is for use outside src/sim. */
#pragma once

#include "sim/sim_state.h"

/* Moves the ramps to the current tick, and applies the edits that have fallen due. */
bool sim_apply_due_edits(Sim *sim, Error *error);

/* Replays the edits up to a checkpoint, apart from the strokes, which its arrays already show. */
void sim_skip_past_edits(Sim *sim, const Checkpoint *checkpoint);

/* The next tick at which the schedule changes anything, or NOT_GIVEN. */
uint64_t sim_next_edit_tick(const Sim *sim);

/* Applies an edit at the current tick, and adds it to the schedule. A value that conflicts with
 * other parameters, or a stroke that has no effect, is refused as bad input and changes nothing. */
bool sim_edit(Sim *sim, Edit edit, Error *error);
