/* Worlds whose next segments have the same kernels form a group, and share those launches. Worlds
 * in another state, such as boids that are breeding while the rest hunt, get launches of their own.
 */
#include "gpu/merge.cuh"

#include <algorithm>

/* A Gpu's next segment. */
struct Cursor {
    const Gpu *gpu;
    const Segment *segment, *end;
};

static const QueuedLaunch &launch_at(const Cursor &cursor, size_t index)
{
    return cursor.gpu->queue->launches[cursor.segment->first + index];
}

static bool have_same_kernels(const Cursor &a, const Cursor &b)
{
    if (a.segment->count != b.segment->count)
        return false;
    for (size_t i = 0; i < a.segment->count; i++) {
        if (launch_at(a, i).kernel.launcher != launch_at(b, i).kernel.launcher)
            return false;
    }
    return true;
}

/* Adds the tasks of one kernel, and returns its launch for the whole group. */
static Launch add_tasks(Program *program, const std::vector<Cursor *> &group, size_t index)
{
    Launch launch = {launch_at(*group[0], index).kernel, 0, 0, 0, program->tasks.size()};
    for (const Cursor *cursor : group) {
        const QueuedLaunch &queued = launch_at(*cursor, index);
        program->tasks.push_back(queued.task);
        if (queued.has_constants)
            program->tasks.back().in = (const char *)cursor->gpu->constants.data + queued.offset;
        launch.blocks = MAX(launch.blocks, queued.blocks);
    }
    return launch;
}

/* The worlds with the most repeats come first, so each repeat uses a prefix of the same tasks. */
static void add_group(Program *program, std::vector<Cursor *> &group)
{
    std::stable_sort(group.begin(), group.end(), [](const Cursor *a, const Cursor *b) {
        return a->segment->repeats > b->segment->repeats;
    });
    std::vector<Launch> segment;
    for (size_t i = 0; i < group[0]->segment->count; i++)
        segment.push_back(add_tasks(program, group, i));

    uint32_t worlds = (uint32_t)group.size();
    for (uint32_t repeat = 0; repeat < group[0]->segment->repeats; repeat++) {
        while (group[worlds - 1]->segment->repeats <= repeat)
            worlds--;
        for (Launch launch : segment) {
            launch.worlds = worlds;
            launch.repeat = repeat;
            if (launch.blocks > 0)
                program->launches.push_back(launch);
        }
    }
}

/* Work other than ticks goes first, so that those worlds reach their next tick with the others. */
static const Cursor &choose_leader(const std::vector<Cursor> &cursors)
{
    auto found = std::find_if(cursors.begin(), cursors.end(),
                              [](const Cursor &cursor) { return !cursor.segment->is_tick; });
    return found == cursors.end() ? cursors[0] : *found;
}

void merge_queues(Program *program, const std::vector<Gpu *> &gpus)
{
    std::vector<Cursor> cursors;
    for (const Gpu *gpu : gpus) {
        const std::vector<Segment> &segments = gpu->queue->segments;
        if (!segments.empty())
            cursors.push_back(Cursor{gpu, segments.data(), segments.data() + segments.size()});
    }
    std::vector<Cursor *> group;
    while (!cursors.empty()) {
        const Cursor &leader = choose_leader(cursors);
        group.clear();
        for (Cursor &cursor : cursors) {
            if (have_same_kernels(cursor, leader))
                group.push_back(&cursor);
        }
        add_group(program, group);
        for (Cursor *cursor : group)
            cursor->segment++;
        auto is_done = [](const Cursor &cursor) { return cursor.segment == cursor.end; };
        cursors.erase(std::remove_if(cursors.begin(), cursors.end(), is_done), cursors.end());
    }
}
