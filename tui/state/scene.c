#include "tui/state/scene.h"

#include <stdlib.h>

static void add_to_history(RunState *run, const Frame *frame)
{
    if (run->frame && run->frame->playback.branches != frame->playback.branches) {
        history_cut(&run->by_tick, frame->playback.branched_at);
        history_cut(&run->by_generation, frame->playback.branched_at);
    }
    for (size_t i = 0; i < frame->reports.by_tick.count; i++)
        history_add(&run->by_tick, &frame->reports.by_tick.span[i]);
    for (size_t i = 0; i < frame->reports.by_generation.count; i++)
        history_add(&run->by_generation, &frame->reports.by_generation.span[i]);
    StatsSpan now = stats_span_of(&frame->report);
    uint64_t generation_ticks = frame->plan.generation_ticks;
    history_add(&run->by_tick, &now);
    if (generation_ticks && now.tick > 0 && now.tick % generation_ticks == 0)
        history_add(&run->by_generation, &now);
}

static void clear_run(RunState *run)
{
    trails_clear(&run->trails);
    free(run->frame);
    run->frame = NULL;
}

void scene_free(Scene *scene)
{
    clear_run(&scene->run);
    clear_run(&scene->other);
}

void scene_fork(Scene *scene)
{
    const Frame *frame = scene->run.frame;
    scene->other = scene->run;
    scene->other.trails = (Trails){0};
    scene->other.frame = frame ? malloc(frame_bytes(&frame->view)) : NULL;
    if (scene->other.frame)
        memcpy(scene->other.frame, frame, frame_bytes(&frame->view));
    scene->has_twins = true;
    scene->active = twin_other(scene->active);
}

void scene_switch_twin(Scene *scene)
{
    RunState was_active = scene->run;
    scene->run = scene->other;
    scene->other = was_active;
    sliders_copy_list(&scene->run.sliders, &was_active.sliders);
    scene->active = twin_other(scene->active);
}

void scene_keep_twin(Scene *scene)
{
    clear_run(&scene->other);
    scene->has_twins = false;
}

/* The server has the last word, since it may have started with twins or refused to fork. */
static void match_twins(Scene *scene, const Frame *frame)
{
    if (frame->has_twins && !scene->has_twins) {
        scene_fork(scene);
        scene->awaits_twin_settings = true;
    }
    if (scene->has_twins && frame->active != scene->active)
        scene_switch_twin(scene);
    if (scene->has_twins && !frame->has_twins)
        scene_keep_twin(scene);
}

/* The settings of --versus become the second twin's own, which a restart then keeps. */
static void adopt_twin_settings(Scene *scene)
{
    RunState *second = scene->active == TWIN_B ? &scene->run : &scene->other;
    const RunState *first = scene->active == TWIN_B ? &scene->other : &scene->run;
    if (!scene->awaits_twin_settings || !scene->has_twins || !first->frame || !second->frame)
        return;
    for (size_t i = 0; i < MAX_PARAMS; i++) {
        double value = second->frame->params.value[i];
        if (value != first->frame->params.value[i])
            second->sliders.shown.value[i] = second->sliders.restart.value[i] = value;
    }
    scene->awaits_twin_settings = false;
}

static void follow_agent(Scene *scene, const Frame *frame)
{
    Position at = project_point(&frame->view.projection, frame->inspected.info.at);
    scene->camera.x = scene->tools.x = at.x;
    scene->camera.y = scene->tools.y = at.y;
}

static void apply_active_frame(Scene *scene, const Frame *frame)
{
    if (frame->plan.width != scene->camera.width || frame->plan.height != scene->camera.height)
        scene->camera = camera_open(scene->preset->world, &frame->plan);
    scene->camera.agents = frame->plan.agents;
    if (scene->tools.follow && frame->inspected.info.id)
        follow_agent(scene, frame);
    scene->tools.has_copy |=
        frame->inspected.info.id && scene->preset->world->agents->kinds.row[0].maker;
}

void scene_apply_frame(Scene *scene, Frame *frame, bool is_current)
{
    if (frame->notices != scene->notices)
        scene->notice = frame->notice;
    scene->notices = frame->notices;
    if (is_current) {
        match_twins(scene, frame);
        scene->paused = frame->playback.paused;
        scene->speed = frame->playback.speed;
        if (scene->role == ROLE_CONTROLLER && !frame->in_control)
            scene->role = ROLE_READ_ONLY;
    }
    if (frame->twin != scene->active && !scene->has_twins) {
        free(frame);
        return;
    }
    RunState *run = frame->twin == scene->active ? &scene->run : &scene->other;
    if (run == &scene->run)
        apply_active_frame(scene, frame);
    if (is_current)
        sliders_sync(&run->sliders, &frame->params);
    add_to_history(run, frame);
    if (scene->has_trails)
        trails_add(&run->trails, frame);
    free(run->frame);
    run->frame = frame;
    adopt_twin_settings(scene);
}
