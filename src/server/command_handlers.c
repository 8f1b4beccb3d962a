#include "server/command_handlers.h"

#include "base/machine.h"
#include "server/twins.h"
#include "store/saved_runs.h"

#include <inttypes.h>
#include <stdlib.h>

#define BATCH_SECONDS 0.02
#define HOLD_FRAMES_SECONDS 0.4

void server_set_paused(Server *server, bool paused)
{
    server->playback.paused = paused;
    server->playback.target_tick = 0;
    server->timer = batch_timer_start(BATCH_SECONDS);
    server->next_tick_time = machine_seconds();
    server->hold_frames_until = 0;
}

void server_fast_forward(Server *server, uint64_t target_tick)
{
    if (target_tick > server_sim(server)->tick) {
        server->playback.target_tick = target_tick;
        server->hold_frames_until = machine_seconds() + HOLD_FRAMES_SECONDS;
    }
}

static bool replace_run(Server *server, Twin twin, Sim *sim, Error *error)
{
    Error notice = {0};
    if (!timeline_replace_run(&server->timeline[twin], sim, &notice, error))
        return false;
    if (*notice.text)
        client_notify(server->clients[0], &notice);
    server->row_interval = stats_row_interval(&sim->preset);
    server->forked_at = MIN(server->forked_at, sim->tick);
    server_set_paused(server, server->playback.paused);
    EACH_CLIENT (client, server)
        client_drop_reports(*client, twin);
    return true;
}

static Sim *open_restarted(const Server *server, Twin twin, const Command *command, Error *error)
{
    const Params *params = &command->restart.params[twin];
    Preset preset;
    if (!preset_copy(&preset, &server->timeline[twin].run->sim->preset, error))
        return NULL;
    timeline_drop_live_edits(&preset.schedule, 0);
    EACH_ROW (param, preset.world->params) {
        if (params->value[param->index] != preset.params.value[param->index])
            schedule_drop_at_start(&preset.schedule, param);
    }
    preset.params = *params;
    preset.first_tick = 0;
    preset.seed = command->restart.seed;
    free(preset.parent);
    preset.parent = NULL;
    Sim *sim =
        preset_check(&preset, error) ? sim_open(&preset, &server->options->hardware, error) : NULL;
    preset_free(&preset);
    return sim;
}

/* The old runs continue if a new one cannot start. */
static bool restart(Server *server, const Command *command, Error *error)
{
    Sim *sims[TWIN_COUNT] = {0};
    bool ok = true;
    EACH_TWIN (twin, server) {
        sims[twin] = ok ? open_restarted(server, twin, command, error) : NULL;
        ok = sims[twin] && sim_stop_at_until(sims[twin], 0, error);
    }
    EACH_TWIN (twin, server) {
        ok = ok && replace_run(server, twin, sims[twin], error);
        if (!ok)
            sim_close(sims[twin]);
    }
    EACH_CLIENT (client, server)
        (*client)->inspection = ok ? (Inspection){0} : (*client)->inspection;
    return ok;
}

/* After a rewind, makes the replay the run, and discards the live edits that came later. */
static bool branch_from_replay(Server *server, Error *error)
{
    Sim *replay = server->timeline[server->active].replay;
    if (!replay)
        return true;
    if (!replace_run(server, server->active, replay, error))
        return false;
    timeline_drop_live_edits(&replay->preset.schedule, replay->tick + 1);
    return true;
}

static bool edit(Server *server, Edit edit, Error *error)
{
    const Run *run = server_run(server);
    if (server_sim(server) == run->sim && run_is_catching_up(run))
        return error_input(error,
                           "the folder has rows up to tick %" PRIu64
                           ", so edits must wait until then (g goes there)",
                           run->replay_until);
    return sim_edit(server_sim(server), edit, error) && branch_from_replay(server, error);
}

static bool paint(Server *server, const Client *client, Stroke stroke, Error *error)
{
    const Sim *sim = server_sim(server);
    Edit change = {EDIT_PAINT, .stroke = stroke};
    return (stroke.brush < world_brush_count(sim->preset.world) ||
            agent_copy_edit(&client->copy, sim, stroke.x, stroke.y, &change, error)) &&
           edit(server, change, error);
}

/* An agent that has died is written as it was when it was picked. */
static bool save_agent(Sim *sim, Client *client, Error *error)
{
    const Inspection *inspection = &client->inspection;
    if (!inspection->has_died && !agent_copy_take(&client->copy, sim, inspection->watch.id, error))
        return false;
    Error notice;
    agent_copy_save(&client->copy, &notice);
    client_notify(client, &notice);
    return true;
}

static bool save(Server *server, Client *client, Error *error)
{
    Run *run = server_run(server);
    if (client == server->clients[0] && !branch_from_replay(server, error))
        return false;
    bool is_new_folder = !run->folder;
    if (!saved_runs_save(run, error))
        return false;
    Error notice;
    error_input(&notice, "%ssaved tick %" PRIu64 " in %s",
                is_new_folder ? "recording from here; " : "", run->sim->tick,
                run->folder->directory.path.text);
    client_notify(client, &notice);
    return true;
}

static bool is_owner(const Server *server, const Client *client, const char *action, Error *error)
{
    return (!server_is_job(server) && client == server->clients[0]) ||
           error_input(error,
                       "a job cannot be %s from here (open its run.ini to watch from tick 0)",
                       action);
}

static bool find_target_tick(const Server *server, Seek seek, uint64_t *target_tick, Error *error)
{
    const Sim *sim = server_sim(server);
    uint64_t from = server->playback.target_tick ? server->playback.target_tick : sim->tick;
    uint64_t length = sim->plan.generation_ticks;
    double farthest_tick = (double)server_run(server)->sim->tick;
    double tick = seek.amount;
    if (seek.kind == SEEK_GENERATION && length == 0)
        return error_input(error, "this run has no generations (g goes to a tick)");
    if (seek.kind == SEEK_GENERATION)
        tick = (double)(from - from % length + length);
    else if (seek.kind == SEEK_BY_TICKS)
        tick += (double)from;
    else if (seek.kind == SEEK_BY_SHARE)
        tick = fmin((double)from + copysign(ceil(fabs(tick) * farthest_tick), tick), farthest_tick);
    *target_tick = (uint64_t)CLAMP(tick, 0, (double)MAX_TICK);
    return true;
}

static bool approach(Server *server, uint64_t target_tick, Error *error)
{
    uint64_t before = server_sim(server)->tick;
    if (!timeline_approach(&server->timeline[server->active], target_tick,
                           &server->options->hardware, error))
        return false;
    EACH_CLIENT (client, server) {
        if (server_sim(server)->tick != before)
            inspection_rewind(&(*client)->inspection,
                              MIN(target_tick, server_run(server)->sim->tick));
    }
    return true;
}

static bool seek(Server *server, const Client *client, Seek seek, Error *error)
{
    uint64_t target_tick = 0;
    if (!find_target_tick(server, seek, &target_tick, error) ||
        (target_tick < server_run(server)->sim->tick &&
         !is_owner(server, client, "rewound", error)) ||
        !approach(server, target_tick, error))
        return false;
    server_set_paused(server, server->playback.paused || seek.kind != SEEK_GENERATION);
    server_fast_forward(server, target_tick);
    return true;
}

static bool sweep_twins(const Server *server, Client *client, Error *error)
{
    const LoopOptions *options = server->options;
    if (!options->start_sweep(options->sweep_context,
                              timeline_sim(&server->timeline[server->control]),
                              timeline_sim(&server->timeline[twin_other(server->control)]), error))
        return false;
    client_notify(client, error);
    return true;
}

static bool handle_twins(Server *server, Client *client, CommandType type, Error *error)
{
    if (!is_owner(server, client, "forked", error))
        return false;
    if (type == COMMAND_FORK)
        return twins_fork(server, error);
    if (!server->has_twins)
        return error_input(error, "there is only one run (V forks it into twins)");
    if (type == COMMAND_KEEP_TWIN)
        return twins_keep_active(server, error);
    if (type == COMMAND_SWEEP_TWINS)
        return sweep_twins(server, client, error);
    server->active = twin_other(server->active);
    client->inspection = (Inspection){0};
    return true;
}

bool server_handle_command(Server *server, Client *client, const Command *command, Error *error)
{
    Sim *sim = server_sim(server);
    if (command->type >= COMMAND_PAUSE && !client->in_control)
        return error_input(error, "this view is read-only");
    switch (command->type) {
    case COMMAND_VIEW:
        client->view_request = command->view_request;
        return true;
    case COMMAND_PICK:
        return inspection_pick(&client->inspection, sim, command->pick, error) &&
               agent_copy_take(&client->copy, sim, client->inspection.watch.id, error);
    case COMMAND_CONTROL:
        client->in_control = command->control;
        return true;
    case COMMAND_SAVE:
        return save(server, client, error);
    case COMMAND_SPEED:
        server->playback.speed = command->speed;
        server_set_paused(server, server->playback.paused);
        return true;
    case COMMAND_SEEK:
        return seek(server, client, command->seek, error);
    case COMMAND_SET:
        return edit(server,
                    (Edit){.param = &sim->preset.world->params.row[command->set.row],
                           .value = command->set.value},
                    error);
    case COMMAND_PAINT:
        return paint(server, client, command->stroke, error);
    case COMMAND_SAVE_AGENT:
        return save_agent(sim, client, error);
    case COMMAND_FORK:
    case COMMAND_SWITCH_TWIN:
    case COMMAND_KEEP_TWIN:
    case COMMAND_SWEEP_TWINS:
        return handle_twins(server, client, command->type, error);
    case COMMAND_RESTART:
        return is_owner(server, client, "restarted", error) && restart(server, command, error);
    default:
        server->step = command->type == COMMAND_STEP;
        server_set_paused(server, command->type != COMMAND_RESUME);
        return true;
    }
}
