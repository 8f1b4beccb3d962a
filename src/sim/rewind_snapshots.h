/* In-memory snapshots of a run, for rewinding. A past tick is reached by replaying from the last
 * snapshot before it, or from the preset, so having fewer snapshots only makes rewinding slower. */
#pragma once

#include "sim/sim.h"

enum { MAX_SNAPSHOTS = 256 };

typedef struct {
    uint64_t tick;
    uint32_t strokes;
    State state;
    Labels labels;
} Snapshot;

typedef struct {
    uint64_t budget; /* the most bytes that all snapshots may use */

    /* Private. */
    Snapshot snapshot[MAX_SNAPSHOTS]; /* oldest first */
    size_t count;
    double credit; /* seconds of run time; negative until the next snapshot is due */
} Snapshots;

/* Adds `seconds`, the duration of the latest ticks, and takes a snapshot if one is due. */
void snapshots_update(Snapshots *snapshots, Sim *sim, double seconds);

/* The tick of the last snapshot at or before `tick`, or 0 if there is none. */
uint64_t snapshots_before(const Snapshots *snapshots, uint64_t tick);

/* Opens a new simulation of the same run, at snapshots_before(tick). */
Sim *snapshots_open(const Snapshots *snapshots, const Preset *preset, uint64_t tick,
                    const Hardware *hardware, Error *error);

/* Opens a copy of a simulation. The preset must match the simulation's own up to its tick. */
Sim *sim_fork(Sim *sim, const Preset *preset, const Hardware *hardware, Error *error);

/* Frees the snapshots at or after `tick`. A tick of 0 frees them all. */
void snapshots_drop_from(Snapshots *snapshots, uint64_t tick);

uint64_t snapshots_bytes(const Snapshots *snapshots);
