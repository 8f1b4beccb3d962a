#include "sim/snapshots.h"

#include "base/machine.h"

/* A step back replays about this much, unless snapshots would then take over their share of time.
 */
#define SECONDS_APART 0.1
#define SNAPSHOT_SHARE 0.02

static size_t count_through(const Snapshots *snapshots, uint64_t tick)
{
    size_t count = snapshots->count;
    while (count > 0 && snapshots->snapshot[count - 1].tick > tick)
        count--;
    return count;
}

uint64_t snapshots_before(const Snapshots *snapshots, uint64_t tick)
{
    size_t count = count_through(snapshots, tick);
    return count ? snapshots->snapshot[count - 1].tick : 0;
}

uint64_t snapshots_bytes(const Snapshots *snapshots)
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < snapshots->count; i++)
        bytes += state_bytes(&snapshots->snapshot[i].state, false);
    return bytes;
}

static void drop(Snapshots *snapshots, size_t position)
{
    Snapshot *gap = &snapshots->snapshot[position];
    state_free(&gap->state);
    memmove(gap, gap + 1, (--snapshots->count - position) * sizeof *gap);
}

/* The one whose loss leaves the shortest gap for its distance from now, so that they thin out into
 * the past. */
static size_t least_needed(const Snapshots *snapshots, uint64_t now)
{
    size_t best = 0;
    double least = HUGE_VAL;
    for (size_t i = 0; i < snapshots->count; i++) {
        const Snapshot *each = &snapshots->snapshot[i];
        uint64_t from = i > 0 ? each[-1].tick : 0;
        uint64_t to = i + 1 < snapshots->count ? each[1].tick : MAX(now, each->tick);
        double need = (double)(to - from) / (1 + fabs((double)now - (double)each->tick));
        if (need < least) {
            least = need;
            best = i;
        }
    }
    return best;
}

/* A snapshot that cannot be had is no failure. */
static void add(Snapshots *snapshots, Sim *sim)
{
    Error error;
    uint64_t bytes = state_bytes(&sim->host, false);
    if (bytes > snapshots->budget || snapshots_before(snapshots, sim->tick) == sim->tick)
        return;
    while (snapshots->count == MAX_SNAPSHOTS ||
           snapshots_bytes(snapshots) + bytes > snapshots->budget)
        drop(snapshots, least_needed(snapshots, sim->tick));

    Snapshot snapshot = {sim->tick, sim->strokes};
    const State *state = sim_state(sim, &error);
    if (!state || !state_copy(&snapshot.state, state, state->rows, &error))
        return;
    size_t position = count_through(snapshots, sim->tick);
    Snapshot *gap = &snapshots->snapshot[position];
    memmove(gap + 1, gap, (snapshots->count++ - position) * sizeof *gap);
    *gap = snapshot;
}

void snapshots_note(Snapshots *snapshots, Sim *sim, double seconds)
{
    snapshots->credit += seconds;
    if (snapshots->credit < 0)
        return;
    double began = machine_seconds();
    add(snapshots, sim);
    snapshots->credit = -fmax(SECONDS_APART, (machine_seconds() - began) / SNAPSHOT_SHARE);
}

Sim *snapshots_open(const Snapshots *snapshots, const Preset *preset, uint64_t tick,
                    const Hardware *hardware, Error *error)
{
    size_t count = count_through(snapshots, tick);
    if (count == 0)
        return sim_open(preset, hardware, error);
    const Snapshot *snapshot = &snapshots->snapshot[count - 1];
    Checkpoint checkpoint = {.tick = snapshot->tick, .strokes = snapshot->strokes};
    Sim *sim = state_copy(&checkpoint.state, &snapshot->state, snapshot->state.rows, error)
                   ? sim_resume(preset, &checkpoint, hardware, error)
                   : NULL;
    state_free(&checkpoint.state);
    return sim;
}

void snapshots_forget(Snapshots *snapshots, uint64_t tick)
{
    while (snapshots->count > 0 && snapshots->snapshot[snapshots->count - 1].tick >= tick)
        drop(snapshots, snapshots->count - 1);
}
