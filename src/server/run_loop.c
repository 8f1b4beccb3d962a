#include "server/run_loop.h"

#include "base/machine.h"
#include "base/signals.h"
#include "server/chart_reports.h"
#include "server/command_handlers.h"
#include "server/twins.h"
#include "store/folder_socket.h"
#include "store/saved_runs.h"

#define POLL_SECONDS 0.005 /* between polls of the sockets, when ticks come faster than this */
#define FLUSH_SECONDS 0.25

static void request_frames(Server *server)
{
    EACH_CLIENT (client, server)
        (*client)->needs_frame = true;
}

/* Commands run in order, so the next one waits until a step or a short fast-forward is over. */
static bool accepts_commands(const Server *server)
{
    return !server->step && machine_seconds() >= server->hold_frames_until;
}

static void handle_commands(Server *server, Client *client)
{
    connection_transfer(&client->connection);
    Command command;
    while (accepts_commands(server) && client_next_command(client, server_sim(server), &command)) {
        Error error;
        if (!server_handle_command(server, client, &command, &error) ||
            !twins_follow(server, &error))
            client_notify(client, &error);
        client->pending.commands_done++;
        client->next_frame_time = 0;
        request_frames(server);
    }
}

static bool is_disconnected(const Client *client)
{
    return client->connection.broken && !connection_has_message(&client->connection);
}

/* Drops disconnected clients except the owner. A job that nobody controls runs at full speed. */
static void prune_clients(Server *server)
{
    bool is_job = server_is_job(server);
    bool controlled = !is_job;
    for (size_t i = server->client_count; i-- > !is_job;) {
        if (is_disconnected(server->clients[i])) {
            client_close(server->clients[i]);
            server->clients[i] = server->clients[--server->client_count];
        }
    }
    EACH_CLIENT (client, server)
        controlled |= is_job && client_check_control(*client);
    if (!controlled && (server->playback.paused || !isinf(server->playback.speed))) {
        server->playback.speed = HUGE_VAL;
        server_set_paused(server, false);
    }
}

static void add_client(Server *server, int socket, bool is_attached)
{
    /* Flush, as the viewer reads earlier rows from stats.csv. The next flush reports any error. */
    if (socket >= 0)
        run_flush(server_run(server), &(Error){0});
    Client *client =
        socket >= 0 ? client_open(socket, &server_run(server)->sim->preset, is_attached) : NULL;
    if (client && server->client_count < MAX_CLIENTS)
        server->clients[server->client_count++] = client;
    else
        client_close(client);
}

/* Waits for the deadline, a due frame or socket activity, then serves the sockets. */
static void poll_sockets(Server *server, double deadline)
{
    const Folder *folder = server_run(server)->folder;
    struct pollfd sockets[1 + MAX_CLIENTS] = {{folder ? folder->listener : -1, POLLIN, 0}};
    for (size_t i = 0; i < server->client_count; i++) {
        const Client *client = server->clients[i];
        sockets[1 + i] = connection_poll_events(&client->connection);
        deadline = connection_has_message(&client->connection)
                       ? 0
                       : MIN(deadline, client_frame_due(client));
    }
    /* The wait is capped, since a signal may not end it. */
    double seconds = CLAMP(deadline - machine_seconds(), 0, 0.5);
    ppoll(sockets, 1 + server->client_count, &(struct timespec){0, (long)(seconds * 1e9)}, NULL);

    if (sockets[0].revents & POLLIN)
        add_client(server, folder_socket_accept(sockets[0].fd), true);
    EACH_CLIENT (client, server)
        handle_commands(server, *client);
    prune_clients(server);
}

/* A twin's frame uses the colour scale of the active twin's, so that the two can be compared. */
static bool send_frame(Server *server, Client *client, Twin twin, View *view, Error *error)
{
    const Timeline *timeline = &server->timeline[twin];
    Frame *frame = &client->pending;
    frame->has_folder = timeline->run->folder != NULL;
    frame->playback = server->playback;
    frame->playback.rate = server->timer.rate;
    frame->playback.farthest_tick = timeline->run->sim->tick;
    frame->playback.branches = timeline->branches;
    frame->playback.branched_at = timeline->branched_at;
    frame->has_twins = server->has_twins;
    frame->twin = twin;
    frame->active = server->active;
    frame->control = server->control;
    return client_send_frame(client, timeline_sim(timeline), view, error);
}

static bool send_frames(Server *server, Error *error)
{
    for (size_t i = 0; i < server->client_count; i++) {
        Client *client = server->clients[i];
        double began = machine_seconds();
        if (MAX(client_frame_due(client), server->hold_frames_until) > began)
            continue;
        if (!inspection_update(&client->inspection, server_sim(server), i, error))
            return false;
        View view = client_view(client, server_sim(server));
        EACH_TWIN (twin, server) {
            if (!send_frame(server, client, twin, &view, error))
                return false;
        }
        client_schedule_frame(client, began);
    }
    return true;
}

static double next_tick_due(const Server *server)
{
    return server->step || server->playback.target_tick ? 0
           : server->playback.paused                    ? HUGE_VAL
                                                        : server->next_tick_time;
}

static uint64_t ticks_due(const Server *server, double now)
{
    const Playback *playback = &server->playback;
    uint64_t tick = server_sim(server)->tick;
    if (now < next_tick_due(server))
        return 0;
    double due = server->step             ? 1
                 : playback->target_tick  ? (double)(playback->target_tick - tick)
                 : isinf(playback->speed) ? HUGE_VAL
                                          : 1 + (now - server->next_tick_time) * playback->speed;
    uint64_t batch = server->timer.batch;
    if (server_sim(server)->gpu && server->client_count == 0)
        batch = MAX(batch, MIN_GPU_BATCH_TICKS);
    uint64_t ticks = (uint64_t)MIN(due, (double)batch);
    if (server->client_count > 0)
        ticks = MIN(ticks, chart_ticks_to_report(server));
    if (server->has_twins && *server_sim(server)->preset.until.text)
        ticks = 1; /* either twin may meet the condition */
    uint64_t stop = server->timeline[server->active].replay ? NOT_GIVEN : server->options->stop;
    return tick < stop ? MIN(ticks, stop - tick) : ticks;
}

/* On screen, `until` pauses the run once. */
static void pause_at_until(Server *server)
{
    EACH_TWIN (twin, server) {
        Sim *sim = server->timeline[twin].run->sim;
        if (server_is_job(server) || !sim->reached_until)
            continue;
        Error notice;
        error_input(&notice, server->has_twins ? "paused, since %s in twin %c" : "paused, since %s",
                    sim->preset.until.text, 'A' + twin);
        client_notify(server->clients[0], &notice);
        server_set_paused(server, true);
        sim_pass_until(sim);
    }
}

static bool run_due_ticks(Server *server, Error *error)
{
    pause_at_until(server);
    double now = machine_seconds();
    uint64_t ticks = ticks_due(server, now);
    if (ticks == 0)
        return true;
    uint64_t before = server_sim(server)->tick;
    for (size_t i = 0; i < MAX_CLIENTS; i++)
        sim_watch(server_sim(server), i,
                  i < server->client_count ? server->clients[i]->inspection.watch
                                           : (WatchedAgent){0});
    if (!timeline_advance(&server->timeline[server->active], ticks, error) ||
        !twins_follow(server, error))
        return false;
    const Sim *sim = server_sim(server);
    ticks = sim->tick - before;
    batch_timer_record(&server->timer, ticks, now);
    server->step = false;
    request_frames(server);

    /* A world that falls behind the requested speed catches up by at most 0.1 seconds. */
    server->next_tick_time =
        MAX(server->next_tick_time + (double)ticks / server->playback.speed, now - 0.1);
    if (sim->ended || (sim->tick == server->options->stop && !server->playback.target_tick))
        server_set_paused(server, true);
    else if (sim->tick == server->playback.target_tick)
        server_set_paused(server, server->playback.paused);
    pause_at_until(server);
    return chart_collect_report(server, server->active, ticks, error);
}

static bool save_on_request(Server *server, Error *error)
{
    if (!signals_take_save())
        return true;
    if (server_is_job(server))
        return run_save(server_run(server), error);
    Error notice;
    if (saved_runs_save(server_run(server), &notice))
        error_input(&notice, "saved in %s", server_run(server)->folder->directory.path.text);
    client_notify(server->clients[0], &notice);
    return true;
}

static void forward_warning(Server *server)
{
    Error *warning = &server_run(server)->warning;
    if (!*warning->text)
        return;
    if (server->options->warn)
        server->options->warn(warning->text);
    EACH_CLIENT (client, server)
        client_notify(*client, warning);
    *warning = (Error){0};
}

static bool flush(Server *server, Error *error)
{
    const LoopOptions *options = server->options;
    if (options->before_flush)
        options->before_flush();
    EACH_TWIN (twin, server) {
        if (!run_flush(server->timeline[twin].run, error))
            return false;
    }
    forward_warning(server);
    if (options->after_flush)
        options->after_flush(server_run(server)->sim->tick, options->stop, server->timer.rate);
    return true;
}

static bool is_done(const Server *server)
{
    const Sim *sim = server_run(server)->sim;
    if (server_is_job(server))
        return sim->tick >= server->options->stop || sim->ended || signals_received();
    return server->client_count == 0 || is_disconnected(server->clients[0]);
}

static bool run_until_done(Server *server, Error *error)
{
    for (double next_poll = 0, next_flush = 0; !is_done(server);) {
        double now = machine_seconds();
        if (now >= next_poll || now < next_tick_due(server)) {
            poll_sockets(server, next_tick_due(server));
            next_poll = machine_seconds() + POLL_SECONDS;
        }
        if (is_done(server))
            break;
        bool flushes = now >= next_flush;
        next_flush = flushes ? now + FLUSH_SECONDS : next_flush;
        if (!send_frames(server, error) || !save_on_request(server, error) ||
            (flushes && !flush(server, error)) || !run_due_ticks(server, error))
            return false;
    }
    return true;
}

bool run_loop(Run *run, const LoopOptions *options, Error *error)
{
    bool is_job = options->owner < 0;
    Server server = {options, .timeline[TWIN_B].run = options->twin,
                     .row_interval = stats_row_interval(&run->sim->preset),
                     .playback.speed = is_job ? HUGE_VAL : run->sim->preset.world->default_speed};
    server_set_paused(&server, MAX(run->sim->tick, run->replay_until) == options->stop);
    timeline_open(&server.timeline[TWIN_A], run, is_job ? 0 : run->save_options.rewind_budget,
                  !is_job);
    add_client(&server, options->owner, false);
    if (options->twin && options->twin->sim)
        twins_adopt(&server);
    /* Wait for the owner, whose first frame must show the initial state however slow a tick is. */
    while (!is_done(&server) && !is_job && !server.clients[0]->ready)
        poll_sockets(&server, HUGE_VAL);
    if (!is_job)
        server_fast_forward(&server, run->replay_until);

    bool ok = run_until_done(&server, error);
    EACH_CLIENT (client, &server)
        client_close(*client);
    EACH_TWIN (twin, &server)
        timeline_close(&server.timeline[twin]);
    if (options->twin && server.active == TWIN_B) {
        Run active = *options->twin;
        *options->twin = *run;
        *run = active;
    }
    return ok;
}
