#include "server/frame_builder.h"

static void set_trait_scale(Frame *frame, const World *world)
{
    size_t trait = frame->view.trait - 1;
    const char *mean = world_trait(world, trait)->mean;
    double high = frame->plan.trait_high[trait];
    if (mean)
        high = exp2(ceil(log2(fmax(1.5 * frame->report.value[world_find_column(world, mean)], 8))));
    frame->view.low = (float)frame->plan.trait_low[trait];
    frame->view.high = (float)high;
}

static bool sample_histogram(Frame *frame, Sim *sim, Error *error)
{
    enum { TILES = 64 }; /* along each axis, to divide the work among threads */
    View whole = frame->view;
    whole.kind = VIEW_HISTOGRAM;
    whole.columns = whole.rows = TILES;
    whole.left = whole.top = 0;
    whole.step_x = ceil(frame->plan.width / TILES);
    whole.step_y = ceil(frame->plan.height / TILES);
    return sim_sample(sim, whole, frame->histogram, error);
}

static void list_edits(Frame *frame, const Schedule *schedule)
{
    uint64_t farthest_tick = frame->playback.farthest_tick;
    for (size_t next = 0; next < schedule->count && schedule->edit[next].tick <= farthest_tick;) {
        uint64_t tick = schedule->edit[next].tick;
        frame->edits[frame->edit_count++] = tick;
        next = schedule_find(schedule, tick + farthest_tick / FRAME_EDITS + 1);
    }
}

bool frame_fill(Frame *frame, Sim *sim, Error *error)
{
    const World *world = sim->preset.world;
    frame->hardware = sim_hardware(sim);
    frame->seed = sim->seed;
    frame->params = sim->params;
    frame->plan = world_plan(world, &sim->params);
    list_edits(frame, &sim->preset.schedule);
    if (!sim_report(sim, &frame->report, error))
        return false;
    if (frame->view.trait)
        set_trait_scale(frame, world);
    return (!frame->view.trait || sample_histogram(frame, sim, error)) &&
           sim_draw(sim, frame->view, frame_sprites(frame), &frame->max_density, error);
}
