/* A run as viewers see it, which may be rewound. Rewinding does not touch the run or its recording:
 * viewers then see a second simulation, which replays it. */
#pragma once

#include "server/messages.h"
#include "sim/rewind_snapshots.h"
#include "store/run.h"

typedef struct {
    Run *run;
    Snapshots snapshots;
    Sim *replay;                    /* that second simulation, or NULL */
    uint64_t branches, branched_at; /* as in Playback */
    bool tracks_ancestry; /* if that is cheap, for the founder colours and the inspector */
} Timeline;

/* The simulation that viewers see. */
static inline Sim *timeline_sim(const Timeline *timeline)
{
    return timeline->replay ? timeline->replay : timeline->run->sim;
}

void timeline_open(Timeline *timeline, Run *run, uint64_t rewind_budget, bool tracks_ancestry);

/* Frees the snapshots and the replay. The run stays open. */
void timeline_close(Timeline *timeline);

/* Runs up to `ticks` ticks of the replay, or else of the run, and takes a snapshot if one is due.
 */
bool timeline_advance(Timeline *timeline, uint64_t ticks, Error *error);

/* Switches to whichever of the run, the replay and a snapshot is nearest before a tick. */
bool timeline_approach(Timeline *timeline, uint64_t tick, const Hardware *hardware, Error *error);

/* Shows another simulation of the same run, at an earlier tick, and takes ownership of it. */
void timeline_set_replay(Timeline *timeline, Sim *replay);

/* Makes `sim` the run's simulation. A run folder is never rewound: it is closed and keeps the old
 * run, and `notice` then says so. */
bool timeline_replace_run(Timeline *timeline, Sim *sim, Error *notice, Error *error);

/* From tick `from` on, drops the edits that were made on screen and all reseeds. */
void timeline_drop_live_edits(Schedule *schedule, uint64_t from);
