/* Snapshots of a run in memory. Any past tick is a replay from the one before it, or from the
 * preset, so fewer of them only make rewinding slower. */
#pragma once

#include "run/sim.h"

enum { MAX_SNAPSHOTS = 256 };

typedef struct {
    uint64_t tick;
    uint32_t strokes;
    State state;
} Snapshot;

typedef struct {
    uint64_t budget; /* bytes */

    /* Private. */
    Snapshot snapshot[MAX_SNAPSHOTS]; /* oldest first */
    size_t count;
    double credit; /* seconds of ticks, less those that must pass before the next snapshot */
} Timeline;

/* Takes a snapshot if the ticks since the last have taken long enough. `seconds` is the latest's.
 */
void timeline_note(Timeline *timeline, Sim *sim, double seconds);

/* The tick of the last snapshot at or before one, or 0. */
uint64_t timeline_before(const Timeline *timeline, uint64_t tick);

/* A new simulation of the same run, at timeline_before(tick). */
Sim *timeline_open(const Timeline *timeline, const Preset *preset, uint64_t tick,
                   const Hardware *hardware, Error *error);

/* Drops the snapshots from a tick on; 0 frees them all. */
void timeline_forget(Timeline *timeline, uint64_t tick);

uint64_t timeline_bytes(const Timeline *timeline);
