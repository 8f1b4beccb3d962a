/* Snapshots of a run in memory. Any past tick is a replay from the one before it, or from the
 * preset, so fewer of them only make rewinding slower. */
#pragma once

#include "sim/sim.h"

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
} Snapshots;

/* Takes a snapshot if the ticks since the last have taken long enough. `seconds` is the latest's.
 */
void snapshots_note(Snapshots *snapshots, Sim *sim, double seconds);

/* The tick of the last snapshot at or before one, or 0. */
uint64_t snapshots_before(const Snapshots *snapshots, uint64_t tick);

/* A new simulation of the same run, at snapshots_before(tick). */
Sim *snapshots_open(const Snapshots *snapshots, const Preset *preset, uint64_t tick,
                    const Hardware *hardware, Error *error);

/* Drops the snapshots from a tick on; 0 frees them all. */
void snapshots_forget(Snapshots *snapshots, uint64_t tick);

uint64_t snapshots_bytes(const Snapshots *snapshots);
