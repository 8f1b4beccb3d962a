#include "run/timeline.h"

#include "core/machine.h"

/* A step back replays about this much, unless snapshots would then take over their share of time.
 */
#define SECONDS_APART 0.1
#define SNAPSHOT_SHARE 0.02

static size_t count_through(const Timeline *timeline, uint64_t tick)
{
    size_t count = timeline->count;
    while (count > 0 && timeline->snapshot[count - 1].tick > tick)
        count--;
    return count;
}

uint64_t timeline_before(const Timeline *timeline, uint64_t tick)
{
    size_t count = count_through(timeline, tick);
    return count ? timeline->snapshot[count - 1].tick : 0;
}

uint64_t timeline_bytes(const Timeline *timeline)
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < timeline->count; i++)
        bytes += state_bytes(&timeline->snapshot[i].state, false);
    return bytes;
}

static void drop(Timeline *timeline, size_t position)
{
    Snapshot *gap = &timeline->snapshot[position];
    state_free(&gap->state);
    memmove(gap, gap + 1, (--timeline->count - position) * sizeof *gap);
}

/* The one whose loss leaves the shortest gap for its distance from now, so that they thin out into
 * the past. */
static size_t least_needed(const Timeline *timeline, uint64_t now)
{
    size_t best = 0;
    double least = HUGE_VAL;
    for (size_t i = 0; i < timeline->count; i++) {
        const Snapshot *each = &timeline->snapshot[i];
        uint64_t from = i > 0 ? each[-1].tick : 0;
        uint64_t to = i + 1 < timeline->count ? each[1].tick : MAX(now, each->tick);
        double need = (double)(to - from) / (1 + fabs((double)now - (double)each->tick));
        if (need < least) {
            least = need;
            best = i;
        }
    }
    return best;
}

/* A snapshot that cannot be had is no failure. */
static void add(Timeline *timeline, Sim *sim)
{
    Error error;
    uint64_t bytes = state_bytes(&sim->host, false);
    if (bytes > timeline->budget || timeline_before(timeline, sim->tick) == sim->tick)
        return;
    while (timeline->count == MAX_SNAPSHOTS || timeline_bytes(timeline) + bytes > timeline->budget)
        drop(timeline, least_needed(timeline, sim->tick));

    Snapshot snapshot = {sim->tick, sim->strokes};
    const State *state = sim_state(sim, &error);
    if (!state || !state_copy(&snapshot.state, state, state->rows, &error))
        return;
    size_t position = count_through(timeline, sim->tick);
    Snapshot *gap = &timeline->snapshot[position];
    memmove(gap + 1, gap, (timeline->count++ - position) * sizeof *gap);
    *gap = snapshot;
}

void timeline_note(Timeline *timeline, Sim *sim, double seconds)
{
    timeline->credit += seconds;
    if (timeline->credit < 0)
        return;
    double began = machine_seconds();
    add(timeline, sim);
    timeline->credit = -fmax(SECONDS_APART, (machine_seconds() - began) / SNAPSHOT_SHARE);
}

Sim *timeline_open(const Timeline *timeline, const Preset *preset, uint64_t tick,
                   const Hardware *hardware, Error *error)
{
    size_t count = count_through(timeline, tick);
    if (count == 0)
        return sim_open(preset, hardware, error);
    const Snapshot *snapshot = &timeline->snapshot[count - 1];
    Checkpoint checkpoint = {.tick = snapshot->tick, .strokes = snapshot->strokes};
    Sim *sim = state_copy(&checkpoint.state, &snapshot->state, snapshot->state.rows, error)
                   ? sim_resume(preset, &checkpoint, hardware, error)
                   : NULL;
    state_free(&checkpoint.state);
    return sim;
}

void timeline_forget(Timeline *timeline, uint64_t tick)
{
    while (timeline->count > 0 && timeline->snapshot[timeline->count - 1].tick >= tick)
        drop(timeline, timeline->count - 1);
}
