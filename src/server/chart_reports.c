#include "server/chart_reports.h"

enum { CHART_PARTS = 128 };

static uint64_t tick_in_generation(const Sim *sim)
{
    return sim->plan.generation_ticks ? sim->tick % sim->plan.generation_ticks : UINT64_MAX;
}

uint64_t chart_ticks_to_report(const Server *server)
{
    const Sim *sim = server_sim(server);
    uint64_t unreported = tick_in_generation(sim) == 0 ? 0 : sim->tick / CHART_PARTS;
    uint64_t to_next_row = stats_next_row(&server->row_interval, sim->tick + 1) - sim->tick;
    return server->timeline[server->active].replay ? unreported + 1
                                                   : MIN(unreported + 1, to_next_row);
}

/* If a batch is a single tick, the frames' own reports are enough between rows. */
bool chart_collect_report(Server *server, Twin twin, uint64_t ticks, Error *error)
{
    if (server->client_count == 0 || ticks == 0)
        return true;
    const Timeline *timeline = &server->timeline[twin];
    Sim *sim = timeline_sim(timeline);
    bool has_row =
        !timeline->replay && stats_next_row(&server->row_interval, sim->tick) == sim->tick;
    bool has_grown = ticks > (sim->tick - ticks) / CHART_PARTS && server->timer.batch > 1;
    if (!has_row && !has_grown && tick_in_generation(sim) > 1)
        return true;
    Report report;
    if (!sim_report(sim, &report, error))
        return false;
    StatsSpan span = stats_span_of(&report);
    EACH_CLIENT (client, server)
        client_add_report(*client, twin, &span, tick_in_generation(sim) == 0);
    return true;
}
