#include "sim/rewind_snapshots.h"

#include "base/machine.h"

/* Snapshots are INTERVAL_SECONDS of run time apart, so a rewind replays about that much. The
 * interval grows if taking them would use more than MAX_TIME_SHARE of the time. */
#define INTERVAL_SECONDS 0.1
#define MAX_TIME_SHARE 0.02

static size_t count_up_to(const Snapshots *snapshots, uint64_t tick)
{
    size_t count = snapshots->count;
    while (count > 0 && snapshots->snapshot[count - 1].tick > tick)
        count--;
    return count;
}

uint64_t snapshots_before(const Snapshots *snapshots, uint64_t tick)
{
    size_t count = count_up_to(snapshots, tick);
    return count ? snapshots->snapshot[count - 1].tick : 0;
}

uint64_t snapshots_bytes(const Snapshots *snapshots)
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < snapshots->count; i++)
        bytes += state_bytes(&snapshots->snapshot[i].state, false) +
                 snapshots->snapshot[i].labels.count * sizeof(Label);
    return bytes;
}

static void remove_snapshot(Snapshots *snapshots, size_t position)
{
    Snapshot *slot = &snapshots->snapshot[position];
    state_free(&slot->state);
    free(slot->labels.label);
    memmove(slot, slot + 1, (--snapshots->count - position) * sizeof *slot);
}

/* Picks the snapshot whose removal leaves the smallest gap relative to its distance from `now`, so
 * that older snapshots are spaced more widely. */
static size_t choose_eviction(const Snapshots *snapshots, uint64_t now)
{
    size_t best = 0;
    double lowest = HUGE_VAL;
    for (size_t i = 0; i < snapshots->count; i++) {
        const Snapshot *snapshot = &snapshots->snapshot[i];
        uint64_t from = i > 0 ? snapshot[-1].tick : 0;
        uint64_t to = i + 1 < snapshots->count ? snapshot[1].tick : MAX(now, snapshot->tick);
        double cost = (double)(to - from) / (1 + fabs((double)now - (double)snapshot->tick));
        if (cost < lowest) {
            lowest = cost;
            best = i;
        }
    }
    return best;
}

/* Failures are ignored, since a missing snapshot only makes rewinding slower. */
static void add_snapshot(Snapshots *snapshots, Sim *sim)
{
    Error error;
    uint64_t bytes = state_bytes(&sim->host, false) +
                     (sim->ancestry ? sim->ancestry->index_of.count * sizeof(Label) : 0);
    if (bytes > snapshots->budget || snapshots_before(snapshots, sim->tick) == sim->tick)
        return;
    while (snapshots->count == MAX_SNAPSHOTS ||
           snapshots_bytes(snapshots) + bytes > snapshots->budget)
        remove_snapshot(snapshots, choose_eviction(snapshots, sim->tick));

    Snapshot snapshot = {sim->tick, sim->strokes};
    const State *state = sim_state(sim, &error);
    if (!state || !state_copy(&snapshot.state, state, state->rows, &error))
        return;
    if (sim->ancestry && !ancestry_save(sim->ancestry, &snapshot.labels, &error)) {
        state_free(&snapshot.state);
        return;
    }
    size_t position = count_up_to(snapshots, sim->tick);
    Snapshot *slot = &snapshots->snapshot[position];
    memmove(slot + 1, slot, (snapshots->count++ - position) * sizeof *slot);
    *slot = snapshot;
}

void snapshots_update(Snapshots *snapshots, Sim *sim, double seconds)
{
    snapshots->credit += seconds;
    if (snapshots->credit < 0)
        return;
    double start_time = machine_seconds();
    add_snapshot(snapshots, sim);
    snapshots->credit = -fmax(INTERVAL_SECONDS, (machine_seconds() - start_time) / MAX_TIME_SHARE);
}

static Sim *resume_copy(const Snapshot *snapshot, const Preset *preset, const Hardware *hardware,
                        Error *error)
{
    Checkpoint checkpoint = {
        .tick = snapshot->tick, .strokes = snapshot->strokes, .labels = snapshot->labels};
    Sim *sim = state_copy(&checkpoint.state, &snapshot->state, snapshot->state.rows, error)
                   ? sim_resume(preset, &checkpoint, hardware, error)
                   : NULL;
    state_free(&checkpoint.state);
    return sim;
}

Sim *snapshots_open(const Snapshots *snapshots, const Preset *preset, uint64_t tick,
                    const Hardware *hardware, Error *error)
{
    size_t count = count_up_to(snapshots, tick);
    return count ? resume_copy(&snapshots->snapshot[count - 1], preset, hardware, error)
                 : sim_open(preset, hardware, error);
}

Sim *sim_fork(Sim *sim, const Preset *preset, const Hardware *hardware, Error *error)
{
    Snapshot borrowed = {sim->tick, sim->strokes, sim->host};
    bool is_ready = sim_state(sim, error) &&
                    (!sim->ancestry || ancestry_save(sim->ancestry, &borrowed.labels, error));
    Sim *copy = is_ready ? resume_copy(&borrowed, preset, hardware, error) : NULL;
    free(borrowed.labels.label);
    return copy;
}

void snapshots_drop_from(Snapshots *snapshots, uint64_t tick)
{
    while (snapshots->count > 0 && snapshots->snapshot[snapshots->count - 1].tick >= tick)
        remove_snapshot(snapshots, snapshots->count - 1);
}
