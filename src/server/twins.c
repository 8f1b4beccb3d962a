#include "server/twins.h"

#include "server/chart_reports.h"

/* The twins share the memory for rewinding. */
void twins_adopt(Server *server)
{
    Timeline *first = &server->timeline[server->active];
    Twin added = twin_other(server->active);
    Timeline *second = &server->timeline[added];
    first->snapshots.budget = first->run->save_options.rewind_budget / 2;
    timeline_open(second, second->run, first->snapshots.budget, true);
    second->branches = first->branches;
    server->forked_at = second->run->sim->tick;
    server->control = server->active;
    server->active = added;
    server->has_twins = true;
    EACH_CLIENT (client, server)
        (*client)->reports[added] = (*client)->reports[server->control];
}

bool twins_fork(Server *server, Error *error)
{
    if (server->has_twins)
        return true;
    const Run *run = server->timeline[server->active].run;
    Sim *sim = server_sim(server);
    Sim *copy = sim_fork(sim, &sim->preset, &server->options->hardware, error);
    if (!copy)
        return false;
    *server->timeline[twin_other(server->active)].run =
        (Run){copy, .save_options = run->save_options};
    twins_adopt(server);
    return true;
}

bool twins_keep_active(Server *server, Error *error)
{
    Timeline *dropped = &server->timeline[twin_other(server->active)];
    if (!server->has_twins)
        return true;
    Error notice;
    if (dropped->run->folder)
        error_input(&notice, "the other twin is closed, and saved in %s",
                    dropped->run->folder->directory.path.text);
    else
        error_input(&notice, "the other twin is closed");
    if (dropped->run->folder &&
        !(run_save(dropped->run, error) && run_finish_recording(dropped->run, error)))
        return false;
    timeline_close(dropped);
    run_close(dropped->run);
    server->has_twins = false;
    server->timeline[server->active].snapshots.budget *= 2;
    client_notify(server->clients[0], &notice);
    return true;
}

/* Before the fork the twins are the same, so a copy saves a replay from tick 0. */
static bool approach(const Server *server, Timeline *follower, Sim *leader, Error *error)
{
    const Sim *present = follower->run->sim;
    if (leader->tick >= MIN(server->forked_at, present->tick) ||
        timeline_sim(follower)->tick <= leader->tick)
        return timeline_approach(follower, leader->tick, &server->options->hardware, error);
    Sim *copy = sim_fork(leader, &present->preset, &server->options->hardware, error);
    if (copy)
        timeline_set_replay(follower, copy);
    return copy != NULL;
}

bool twins_follow(Server *server, Error *error)
{
    Twin twin = twin_other(server->active);
    Timeline *follower = &server->timeline[twin];
    Sim *leader = server_sim(server);
    if (!server->has_twins || timeline_sim(follower)->tick == leader->tick)
        return true;
    if (!approach(server, follower, leader, error))
        return false;
    for (uint64_t tick;
         (tick = timeline_sim(follower)->tick) < leader->tick && !timeline_sim(follower)->ended;) {
        if (!timeline_advance(follower, leader->tick - tick, error) ||
            !chart_collect_report(server, twin, timeline_sim(follower)->tick - tick, error))
            return false;
    }
    return true;
}
