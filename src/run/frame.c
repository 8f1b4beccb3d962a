#include "run/frame.h"

#include <stdlib.h>

bool frame_draw(Sim *sim, View view, Mark *marks, uint32_t *densest, Error *error)
{
    if (view.kind == VIEW_MARKS)
        return sim_sample(sim, view, marks, error);
    uint32_t *words = calloc(view_words(&view) + 1, sizeof *words);
    bool drawn = words ? sim_sample(sim, view, words, error) : error_no_memory(error);
    if (drawn)
        *densest = view_mark_crowds(&view, words, marks);
    free(words);
    return drawn;
}

static void scale_lens(Frame *frame, const World *world)
{
    size_t lens = frame->view.lens - 1;
    const char *mean = world->lenses.row[lens].mean;
    double high = frame->plan.lens_high[lens];
    if (mean)
        high = exp2(ceil(log2(fmax(1.5 * frame->report.value[world_find_column(world, mean)], 8))));
    frame->view.low = (float)frame->plan.lens_low[lens];
    frame->view.high = (float)high;
}

static bool take_spread(Frame *frame, Sim *sim, Error *error)
{
    enum { PATCHES = 64 }; /* each way, for the threads to share */
    View whole = frame->view;
    whole.kind = VIEW_SPREAD;
    whole.columns = whole.rows = PATCHES;
    whole.left = whole.top = 0;
    whole.step_x = ceil(frame->plan.width / PATCHES);
    whole.step_y = ceil(frame->plan.height / PATCHES);
    return sim_sample(sim, whole, frame->spread, error);
}

static void list_edits(Frame *frame, const Schedule *schedule)
{
    uint64_t horizon = frame->course.horizon;
    for (size_t next = 0; next < schedule->count && schedule->edit[next].tick <= horizon;) {
        uint64_t tick = schedule->edit[next].tick;
        frame->edits[frame->edit_count++] = tick;
        next = schedule_find(schedule, tick + horizon / FRAME_EDITS + 1);
    }
}

bool frame_fill(Frame *frame, Sim *sim, Error *error)
{
    const World *world = sim->preset.world;
    frame->hardware = sim_hardware(sim);
    frame->seed = sim->seed;
    frame->params = sim->params;
    frame->plan = world->plan(&sim->params);
    list_edits(frame, &sim->preset.schedule);
    if (!sim_report(sim, &frame->report, error))
        return false;
    if (frame->view.lens)
        scale_lens(frame, world);
    return (!frame->view.lens || take_spread(frame, sim, error)) &&
           frame_draw(sim, frame->view, frame_marks(frame), &frame->densest, error);
}
