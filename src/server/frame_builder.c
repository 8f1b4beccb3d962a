#include "server/frame_builder.h"

#include <float.h>

/* Rounds away from zero to a power of two, so that a scale seldom changes. */
static double round_outward(double value)
{
    return value == 0 ? 0 : copysign(exp2(ceil(log2(fabs(value)))), value);
}

/* A trait with no range is scaled to its values. A scale that is already set is kept. */
static bool set_trait_scale(Frame *frame, Sim *sim, Error *error)
{
    if (frame->view.low != frame->view.high)
        return true;
    const World *world = sim->preset.world;
    size_t trait = frame->view.trait - 1;
    double low = frame->plan.trait_low[trait];
    const char *mean = world_trait(world, trait)->mean;
    double high = frame->plan.trait_high[trait];
    if (mean)
        high = exp2(ceil(log2(fmax(1.5 * frame->report.value[world_find_column(world, mean)], 8))));
    if (world->source && low == high) {
        Population population = sim_population(sim, error);
        if (!population.state)
            return false;
        population_trait_range(&population, trait, &low, &high);
        low = round_outward(fmin(low, 0));
        high = round_outward(fmax(high, 0));
    }
    frame->view.low = (float)low;
    frame->view.high = (float)fmin(high, (double)FLT_MAX);
    return true;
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

static bool describe_twin(Frame *frame, Sim *sim, Error *error)
{
    frame->strokes = schedule_count_strokes(&sim->preset.schedule, sim->tick);
    if (!frame->playback.paused || frame->playback.target_tick)
        return true;
    const State *state = sim_state(sim, error);
    frame->hash = state ? state_hash(state) : 0;
    return state != NULL;
}

bool frame_fill(Frame *frame, Sim *sim, Error *error)
{
    const World *world = sim->preset.world;
    frame->hardware = sim_hardware(sim);
    frame->seed = sim->seed;
    frame->params = sim->params;
    frame->plan = world_plan(world, &sim->params);
    list_edits(frame, &sim->preset.schedule);
    if (!sim_report(sim, &frame->report, error) ||
        (frame->has_twins && !describe_twin(frame, sim, error)))
        return false;
    return (!frame->view.trait ||
            (set_trait_scale(frame, sim, error) && sample_histogram(frame, sim, error))) &&
           sim_draw(sim, frame->view, frame_sprites(frame), &frame->max_density, error);
}
