#include "run/stage.h"

#include "core/machine.h"
#include "run/saves.h"

#include <inttypes.h>
#include <stdlib.h>

#define BATCH_SECONDS 0.02
#define UNSEEN_SKIP_SECONDS 0.4

void stage_set_paused(Stage *stage, bool paused)
{
    stage->course.paused = paused;
    stage->course.goal = 0;
    stage->pacer = pacer_start(BATCH_SECONDS);
    stage->next_tick = machine_seconds();
    stage->frames_after = 0;
}

void stage_skip_to(Stage *stage, uint64_t goal)
{
    if (goal > stage_sim(stage)->tick) {
        stage->course.goal = goal;
        stage->frames_after = machine_seconds() + UNSEEN_SKIP_SECONDS;
    }
}

void stage_leave_past(Stage *stage)
{
    sim_close(stage->past);
    stage->past = NULL;
}

/* Makes another simulation the run. A folder is never rewound: it keeps the old one. */
static bool branch(Stage *stage, Sim *sim, Error *error)
{
    Run *run = stage->run;
    if (run->folder) {
        Error notice;
        error_input(&notice, "s saves this as a new run; the old is kept in %s",
                    run->folder->directory.path.text);
        if (!run_save(run, error) || !run_finish_record(run, error))
            return false;
        seat_tell(stage->seats[0], &notice);
    }
    sim_close(run->sim);
    *run = (Run){sim, .keeping = run->keeping};
    stage->cadence = stats_cadence(&sim->preset);
    if (stage->past != sim)
        sim_close(stage->past);
    stage->past = NULL;
    timeline_forget(&stage->timeline, sim->tick + (sim->tick > 0));
    stage->course.branches++;
    stage->course.branched_at = sim->tick;
    stage_set_paused(stage, stage->course.paused);
    EACH_SEAT (seat, stage)
        seat_drop_reports(*seat);
    return true;
}

/* Drops the edits that were made on screen, and any reseeding, from a tick on. */
static void drop_live_edits(Schedule *schedule, uint64_t from)
{
    size_t kept = 0;
    for (size_t i = 0; i < schedule->count; i++) {
        const Edit *edit = &schedule->edit[i];
        if (edit->tick < from || (edit->place != PLACE_NOWHERE && edit->kind != EDIT_RESEED))
            schedule->edit[kept++] = *edit;
    }
    schedule->count = kept;
}

/* The old run goes on if the new one cannot start. */
static bool restart(Stage *stage, const Command *command, Error *error)
{
    Preset preset;
    if (!preset_copy(&preset, &stage->run->sim->preset, error))
        return false;
    drop_live_edits(&preset.schedule, 0);
    for (size_t i = 0; i < preset.world->params.count; i++) {
        const Param *param = &preset.world->params.row[i];
        if (command->restart.params.value[param->index] != preset.params.value[param->index])
            schedule_drop_at_start(&preset.schedule, param);
    }
    preset.params = command->restart.params;
    preset.first_tick = 0;
    preset.seed = command->restart.seed;
    free(preset.parent);
    preset.parent = NULL;
    Sim *sim =
        preset_check(&preset, error) ? sim_open(&preset, &stage->terms->hardware, error) : NULL;
    preset_free(&preset);
    if (!sim || !branch(stage, sim, error)) {
        sim_close(sim);
        return false;
    }
    EACH_SEAT (seat, stage)
        (*seat)->inspection = (Inspection){0};
    return true;
}

/* The future that was there is given up. */
static bool go_on_from_the_past(Stage *stage, Error *error)
{
    Sim *past = stage->past;
    if (!past)
        return true;
    if (!branch(stage, past, error))
        return false;
    drop_live_edits(&past->preset.schedule, past->tick + 1);
    return true;
}

static bool edit(Stage *stage, Edit edit, Error *error)
{
    if (!stage->past && run_is_catching_up(stage->run))
        return error_input(error,
                           "the folder has rows up to tick %" PRIu64
                           ", so edits must wait until then (g goes there)",
                           stage->run->replay_until);
    return sim_edit(stage_sim(stage), edit, error) && go_on_from_the_past(stage, error);
}

static bool save(Stage *stage, Seat *seat, Error *error)
{
    Run *run = stage->run;
    if (seat == stage->seats[0] && !go_on_from_the_past(stage, error))
        return false;
    bool begins = !run->folder;
    if (!saves_keep(run, error))
        return false;
    Error notice;
    error_input(&notice, "%ssaved tick %" PRIu64 " in %s", begins ? "recording from here; " : "",
                run->sim->tick, run->folder->directory.path.text);
    seat_tell(seat, &notice);
    return true;
}

static bool is_owner(const Stage *stage, const Seat *seat, const char *deed, Error *error)
{
    return (!stage_is_job(stage) && seat == stage->seats[0]) ||
           error_input(
               error, "a job cannot be %s from here (open its run.ini to watch from tick 0)", deed);
}

static bool find_goal(const Stage *stage, Seek seek, uint64_t *goal, Error *error)
{
    const Sim *sim = stage_sim(stage);
    uint64_t from = stage->course.goal ? stage->course.goal : sim->tick;
    uint64_t length = sim->plan.generation_ticks;
    double horizon = (double)stage->run->sim->tick;
    double tick = seek.amount;
    if (seek.kind == SEEK_GENERATION && length == 0)
        return error_input(error, "this run has no generations (g goes to a tick)");
    if (seek.kind == SEEK_GENERATION)
        tick = (double)(from - from % length + length);
    else if (seek.kind == SEEK_BY_TICKS)
        tick += (double)from;
    else if (seek.kind == SEEK_BY_SHARE)
        tick = fmin((double)from + copysign(ceil(fabs(tick) * horizon), tick), horizon);
    *goal = (uint64_t)CLAMP(tick, 0, (double)MAX_TICK);
    return true;
}

/* Puts on stage the simulation that has the least to replay. */
static bool start_toward(Stage *stage, uint64_t goal, Error *error)
{
    const Sim *present = stage->run->sim;
    uint64_t now = stage_sim(stage)->tick;
    if (goal >= present->tick) {
        stage_leave_past(stage);
    } else if (goal < now || timeline_before(&stage->timeline, goal) > now) {
        Sim *past =
            timeline_open(&stage->timeline, &present->preset, goal, &stage->terms->hardware, error);
        if (!past)
            return false;
        stage_leave_past(stage);
        stage->past = past;
    }
    EACH_SEAT (seat, stage) {
        if (stage_sim(stage)->tick != now)
            inspection_rewind(&(*seat)->inspection, MIN(goal, present->tick));
    }
    return true;
}

static bool seek(Stage *stage, const Seat *seat, Seek seek, Error *error)
{
    uint64_t goal = 0;
    if (!find_goal(stage, seek, &goal, error) ||
        (goal < stage->run->sim->tick && !is_owner(stage, seat, "rewound", error)) ||
        !start_toward(stage, goal, error))
        return false;
    stage_set_paused(stage, stage->course.paused || seek.kind != SEEK_GENERATION);
    stage_skip_to(stage, goal);
    return true;
}

bool stage_obey(Stage *stage, Seat *seat, const Command *command, Error *refusal)
{
    Sim *sim = stage_sim(stage);
    if (command->type >= COMMAND_PAUSE && !seat->in_control)
        return error_input(refusal, "this view is read-only");
    switch (command->type) {
    case COMMAND_VIEW:
        seat->gaze = command->gaze;
        return true;
    case COMMAND_PICK:
        return inspection_pick(&seat->inspection, sim, command->pick, refusal);
    case COMMAND_CONTROL:
        seat->in_control = command->control;
        return true;
    case COMMAND_SAVE:
        return save(stage, seat, refusal);
    case COMMAND_SPEED:
        stage->course.speed = command->speed;
        stage_set_paused(stage, stage->course.paused);
        return true;
    case COMMAND_SEEK:
        return seek(stage, seat, command->seek, refusal);
    case COMMAND_SET:
        return edit(stage,
                    (Edit){.param = &sim->preset.world->params.row[command->set.row],
                           .value = command->set.value},
                    refusal);
    case COMMAND_PAINT:
        return edit(stage, (Edit){EDIT_PAINT, .stroke = command->stroke}, refusal);
    case COMMAND_RESTART:
        return is_owner(stage, seat, "restarted", refusal) && restart(stage, command, refusal);
    default:
        stage->step = command->type == COMMAND_STEP;
        stage_set_paused(stage, command->type != COMMAND_RESUME);
        return true;
    }
}
