/* What `dump` and `lineage` share: running a source up to a stop that may lie in its past. */
#pragma once

#include "store/replay.h"
#include "store/run_source.h"

/* Applies the options. Unless they give a stop, that is a saved run's current tick, or a preset's.
 */
bool replay_source_find_stop(const Request *request, RunSource *source, uint64_t *stop,
                             Error *error);

/* Opens the source at tick 0. With `tracking`, the world must have ancestry, and BACKEND_AUTO means
 * the CPU, where tracking needs no copies. Returns NULL on failure. */
Sim *replay_source_open(const Request *request, const AncestryOptions *tracking, uint64_t *stop,
                        Error *error);

/* Tells the user if the run ended before its stop. */
void replay_source_note_end(const Sim *sim, uint64_t stop);

/* Makes the simulation stop at --until, or at a preset's own `until`. That of a saved run is
 * ignored, since the run already ends where it stopped. On failure it closes `sim`, which may be
 * NULL, and returns NULL. */
Sim *replay_source_apply_until(Sim *sim, const Request *request, const RunSource *source,
                               Error *error);
