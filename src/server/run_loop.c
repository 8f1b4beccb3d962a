#include "server/run_loop.h"

#include "base/machine.h"
#include "base/signals.h"
#include "server/command_handlers.h"
#include "store/folder_socket.h"
#include "store/saved_runs.h"

#define LISTEN_SECONDS 0.005 /* between looks at the sockets, when ticks come faster */
#define FLUSH_SECONDS 0.25

/* The charts get a report for each row of statistics. However rare the rows are, they also get one
 * each time the run grows by one part in this many, and at both ends of each generation. */
enum { CHART_PARTS = 128 };

static void mark_stale(Server *server)
{
    EACH_CLIENT (client, server)
        (*client)->stale = true;
}

/* Commands are obeyed in order, so the next is not read until a step or a short skip is over. */
static bool is_hearing(const Server *server)
{
    return !server->step && machine_seconds() >= server->frames_after;
}

static void hear(Server *server, Client *client)
{
    connection_pump(&client->connection);
    Command command;
    while (is_hearing(server) && client_take(client, server_sim(server), &command)) {
        Error refusal;
        if (!server_handle_command(server, client, &command, &refusal))
            client_tell(client, &refusal);
        client->draft.commands_done++;
        client->next_frame = 0;
        mark_stale(server);
    }
}

static bool has_left(const Client *client)
{
    return client->connection.broken && !connection_has_message(&client->connection);
}

/* A job that nobody is in control of runs flat out, however its last viewer left it. */
static void clear_clients(Server *server)
{
    bool is_job = server_is_job(server);
    bool controlled = !is_job;
    for (size_t i = server->client_count; i-- > !is_job;) {
        if (has_left(server->clients[i])) {
            client_close(server->clients[i]);
            server->clients[i] = server->clients[--server->client_count];
        }
    }
    EACH_CLIENT (client, server)
        controlled |= is_job && client_keeps_control(*client);
    if (!controlled && (server->playback.paused || !isinf(server->playback.speed))) {
        server->playback.speed = HUGE_VAL;
        server_set_paused(server, false);
    }
}

static void admit(Server *server, int socket, bool as_guest)
{
    /* The viewer reads the earlier rows from the file. A failure is met again at the next flush. */
    if (socket >= 0)
        run_flush(server->run, &(Error){0});
    Client *client = socket >= 0 ? client_open(socket, &server->run->sim->preset, as_guest) : NULL;
    if (client && server->client_count < MAX_CLIENTS)
        server->clients[server->client_count++] = client;
    else
        client_close(client);
}

/* Waits until something is due, or a viewer has something to say. */
static void listen_until(Server *server, double deadline)
{
    const Folder *folder = server->run->folder;
    struct pollfd watched[1 + MAX_CLIENTS] = {{folder ? folder->listener : -1, POLLIN, 0}};
    for (size_t i = 0; i < server->client_count; i++) {
        const Client *client = server->clients[i];
        watched[1 + i] = connection_interest(&client->connection);
        deadline = connection_has_message(&client->connection)
                       ? 0
                       : MIN(deadline, client_frame_due(client));
    }
    double seconds =
        CLAMP(deadline - machine_seconds(), 0, 0.5); /* a signal may not end the wait */
    ppoll(watched, 1 + server->client_count, &(struct timespec){0, (long)(seconds * 1e9)}, NULL);

    if (watched[0].revents & POLLIN)
        admit(server, folder_socket_accept(watched[0].fd), true);
    EACH_CLIENT (client, server)
        hear(server, *client);
    clear_clients(server);
}

static bool send_frames(Server *server, Error *error)
{
    for (size_t i = 0; i < server->client_count; i++) {
        Client *client = server->clients[i];
        if (MAX(client_frame_due(client), server->frames_after) > machine_seconds())
            continue;
        client->draft.has_folder = server->run->folder != NULL;
        client->draft.playback = server->playback;
        client->draft.playback.rate = server->batch_timer.rate;
        client->draft.playback.horizon = server->run->sim->tick;
        if (!inspection_look(&client->inspection, server_sim(server), i, error) ||
            !client_send_frame(client, server_sim(server), error))
            return false;
    }
    return true;
}

static double next_tick_due(const Server *server)
{
    return server->step || server->playback.goal ? 0
           : server->playback.paused             ? HUGE_VAL
                                                 : server->next_tick;
}

static uint64_t generation_age(const Sim *sim)
{
    return sim->plan.generation_ticks ? sim->tick % sim->plan.generation_ticks : UINT64_MAX;
}

static uint64_t ticks_due(const Server *server, double now)
{
    const Playback *playback = &server->playback;
    uint64_t tick = server_sim(server)->tick;
    if (now < next_tick_due(server))
        return 0;
    double due = server->step             ? 1
                 : playback->goal         ? (double)(playback->goal - tick)
                 : isinf(playback->speed) ? HUGE_VAL
                                          : 1 + (now - server->next_tick) * playback->speed;
    uint64_t ticks = (uint64_t)MIN(due, (double)server->batch_timer.batch);
    uint64_t unreported = generation_age(server_sim(server)) == 0 ? 0 : tick / CHART_PARTS;
    uint64_t to_next_row = stats_next_row(&server->row_interval, tick + 1) - tick;
    if (server->client_count > 0)
        ticks = MIN(ticks, server->past ? unreported + 1 : MIN(unreported + 1, to_next_row));
    uint64_t stop = server->past ? server->run->sim->tick : server->loop_options->stop;
    return tick < stop ? MIN(ticks, stop - tick) : ticks;
}

/* Between its rows, a world so slow that a batch is one tick has enough reports in its frames. */
static bool note_report(Server *server, uint64_t ticks, Error *error)
{
    if (server->client_count == 0)
        return true;
    Sim *sim = server_sim(server);
    bool has_row = !server->past && stats_next_row(&server->row_interval, sim->tick) == sim->tick;
    bool has_grown = ticks > (sim->tick - ticks) / CHART_PARTS && server->batch_timer.batch > 1;
    if (!has_row && !has_grown && generation_age(sim) > 1)
        return true;
    Report report;
    if (!(server->past ? sim_report(sim, &report, error) : run_report(server->run, &report, error)))
        return false;
    StatsSpan span = stats_span_of(&report);
    EACH_CLIENT (client, server)
        client_note_report(*client, &span, generation_age(sim) == 0);
    return true;
}

static bool advance(Server *server, uint64_t ticks, Error *error)
{
    for (size_t i = 0; i < MAX_CLIENTS; i++)
        sim_watch(server_sim(server), i,
                  i < server->client_count ? server->clients[i]->inspection.watch
                                           : (WatchedAgent){0});
    return server->past ? sim_advance(server->past, ticks, error)
                        : run_advance(server->run, ticks, error);
}

static bool run_due_ticks(Server *server, Error *error)
{
    double now = machine_seconds();
    uint64_t ticks = ticks_due(server, now);
    if (ticks == 0)
        return true;
    Sim *sim = server_sim(server);
    uint64_t before = sim->tick;
    if (!advance(server, ticks, error))
        return false;
    ticks = sim->tick - before;
    batch_timer_note(&server->batch_timer, ticks, now);
    snapshots_note(&server->snapshots, sim, machine_seconds() - now);
    server->step = false;
    mark_stale(server);

    /* Time that a slow world has lost is not made up later. */
    server->next_tick = MAX(server->next_tick + (double)ticks / server->playback.speed, now - 0.1);
    if (sim->ended || (sim->tick == server->loop_options->stop && !server->playback.goal))
        server_set_paused(server, true);
    else if (sim->tick == server->playback.goal)
        server_set_paused(server, server->playback.paused);
    if (sim->tick == server->run->sim->tick)
        server_leave_past(server);
    return ticks == 0 || note_report(server, ticks, error);
}

static bool save_on_request(Server *server, Error *error)
{
    if (!signals_take_save())
        return true;
    if (server_is_job(server))
        return run_save(server->run, error);
    Error notice;
    if (saved_runs_save(server->run, &notice))
        error_input(&notice, "saved in %s", server->run->folder->directory.path.text);
    client_tell(server->clients[0], &notice);
    return true;
}

static void pass_on_warning(Server *server)
{
    Error *warning = &server->run->warning;
    if (!*warning->text)
        return;
    if (server->loop_options->warn)
        server->loop_options->warn(warning->text);
    EACH_CLIENT (client, server)
        client_tell(*client, warning);
    *warning = (Error){0};
}

static bool flush(Server *server, Error *error)
{
    const LoopOptions *loop_options = server->loop_options;
    if (loop_options->before_flush)
        loop_options->before_flush();
    if (!run_flush(server->run, error))
        return false;
    pass_on_warning(server);
    if (loop_options->after_flush)
        loop_options->after_flush(server->run->sim->tick, loop_options->stop,
                                  server->batch_timer.rate);
    return true;
}

static bool is_over(const Server *server)
{
    const Sim *sim = server->run->sim;
    if (server_is_job(server))
        return sim->tick >= server->loop_options->stop || sim->ended || signals_received();
    return server->client_count == 0 || has_left(server->clients[0]);
}

static bool take_turns(Server *server, Error *error)
{
    for (double next_listen = 0, next_flush = 0; !is_over(server);) {
        double now = machine_seconds();
        if (now >= next_listen || now < next_tick_due(server)) {
            listen_until(server, next_tick_due(server));
            next_listen = machine_seconds() + LISTEN_SECONDS;
        }
        if (is_over(server))
            break;
        bool flushes = now >= next_flush;
        next_flush = flushes ? now + FLUSH_SECONDS : next_flush;
        if (!send_frames(server, error) || !save_on_request(server, error) ||
            (flushes && !flush(server, error)) || !run_due_ticks(server, error))
            return false;
    }
    return true;
}

bool run_loop(Run *run, const LoopOptions *loop_options, Error *error)
{
    bool is_job = loop_options->owner < 0;
    Server server = {run, loop_options, .snapshots = {is_job ? 0 : run->save_options.rewind},
                     .row_interval = stats_row_interval(&run->sim->preset),
                     .playback.speed = is_job ? HUGE_VAL : run->sim->preset.world->pace};
    server_set_paused(&server, MAX(run->sim->tick, run->replay_until) == loop_options->stop);
    snapshots_note(&server.snapshots, run->sim, 0);
    admit(&server, loop_options->owner, false);
    /* The owner's first frame is of the world as it starts, however long the first tick takes. */
    while (!is_over(&server) && !is_job && !server.clients[0]->ready)
        listen_until(&server, HUGE_VAL);
    if (!is_job)
        server_skip_to(&server, run->replay_until);

    bool sound = take_turns(&server, error);
    EACH_CLIENT (client, &server)
        client_close(*client);
    server_leave_past(&server);
    snapshots_forget(&server.snapshots, 0);
    return sound;
}
