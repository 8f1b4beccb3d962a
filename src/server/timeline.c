#include "server/timeline.h"

#include "base/machine.h"
#include "sim/tracking.h"

enum { MAX_TRACKED_ROWS = 200000 };

/* A failure is ignored, since the run does not need its ancestry. */
static void track_if_cheap(const Timeline *timeline)
{
    Sim *sim = timeline_sim(timeline);
    if (timeline->tracks_ancestry && !sim->gpu &&
        sim->host.rows[sim->preset.world->agents->kinds.row[0].table] <= MAX_TRACKED_ROWS)
        sim_track(sim, &(Error){0});
}

void timeline_open(Timeline *timeline, Run *run, uint64_t rewind_budget, bool tracks_ancestry)
{
    *timeline = (Timeline){run, {rewind_budget}, .tracks_ancestry = tracks_ancestry};
    track_if_cheap(timeline);
    snapshots_update(&timeline->snapshots, run->sim, 0);
}

void timeline_set_replay(Timeline *timeline, Sim *replay)
{
    sim_close(timeline->replay);
    timeline->replay = replay;
    track_if_cheap(timeline);
}

void timeline_close(Timeline *timeline)
{
    sim_close(timeline->replay);
    timeline->replay = NULL;
    snapshots_drop_from(&timeline->snapshots, 0);
}

bool timeline_advance(Timeline *timeline, uint64_t ticks, Error *error)
{
    double began = machine_seconds();
    Sim *replay = timeline->replay;
    uint64_t present = timeline->run->sim->tick;
    if (!(replay ? sim_advance(replay, MIN(ticks, present - replay->tick), error)
                 : run_advance(timeline->run, ticks, error)))
        return false;
    snapshots_update(&timeline->snapshots, timeline_sim(timeline), machine_seconds() - began);
    if (replay && replay->tick == present)
        timeline_set_replay(timeline, NULL);
    return true;
}

bool timeline_approach(Timeline *timeline, uint64_t tick, const Hardware *hardware, Error *error)
{
    const Sim *present = timeline->run->sim;
    uint64_t now = timeline_sim(timeline)->tick;
    if (tick >= present->tick) {
        timeline_set_replay(timeline, NULL);
    } else if (tick < now || snapshots_before(&timeline->snapshots, tick) > now) {
        Sim *replay = snapshots_open(&timeline->snapshots, &present->preset, tick, hardware, error);
        if (!replay)
            return false;
        timeline_set_replay(timeline, replay);
    }
    return true;
}

bool timeline_replace_run(Timeline *timeline, Sim *sim, Error *notice, Error *error)
{
    Run *run = timeline->run;
    if (run->folder) {
        error_input(notice, "s saves this as a new run; the old is kept in %s",
                    run->folder->directory.path.text);
        if (!run_save(run, error) || !run_finish_recording(run, error))
            return false;
    }
    sim_close(run->sim);
    *run = (Run){sim, .save_options = run->save_options};
    timeline->replay = timeline->replay == sim ? NULL : timeline->replay;
    timeline_set_replay(timeline, NULL);
    snapshots_drop_from(&timeline->snapshots, sim->tick + (sim->tick > 0));
    timeline->branches++;
    timeline->branched_at = sim->tick;
    return true;
}

void timeline_drop_live_edits(Schedule *schedule, uint64_t from)
{
    size_t kept = 0;
    for (size_t i = 0; i < schedule->count; i++) {
        const Edit *edit = &schedule->edit[i];
        if (edit->tick < from || (edit->line != LINE_NONE && edit->kind != EDIT_RESEED))
            schedule->edit[kept++] = *edit;
    }
    schedule->count = kept;
}
