/* The keys that change the run: playback, parameters and restart. */
#include "tui/input/dispatch.h"

#define SCRUB_FRACTION 0.05

static const char go_to_label[] = "go to tick";

bool controls_may_change_run(Controls *controls)
{
    Scene *scene = &controls->scene;
    if (scene->role == ROLE_READ_ONLY)
        return error_input(&scene->notice, "This view is read-only: o takes control.");
    return scene->role != ROLE_DISCONNECTED;
}

static void change_speed(Controls *controls, int direction)
{
    static const double speeds[] = {0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, HUGE_VAL};
    int current = 0;
    while (speeds[current] < controls->scene.speed)
        current++;
    controls->scene.speed = speeds[CLAMP(current + direction, 0, (int)COUNT_OF(speeds) - 1)];
    server_link_send(&controls->link, (Command){COMMAND_SPEED, .speed = controls->scene.speed});
}

static void set_slider(Controls *controls, double value)
{
    Sliders *sliders = &controls->scene.sliders;
    if (sliders_set(sliders, value, &controls->scene.notice) &&
        sliders_param(sliders)->timing == LIVE)
        server_link_send(&controls->link, (Command){COMMAND_SET, .set = {sliders->chosen, value}});
}

static void seek(Controls *controls, Seek seek)
{
    controls->scene.paused |= seek.kind != SEEK_GENERATION;
    server_link_send(&controls->link, (Command){COMMAND_SEEK, .seek = seek});
}

void controls_accept_prompt(Controls *controls)
{
    Scene *scene = &controls->scene;
    Prompt prompt = scene->prompt;
    scene->prompt = (Prompt){0};
    uint64_t tick = 0;
    double value = 0;
    const char *typed = text_trim(prompt.typed.text);
    if (!*typed)
        return;
    if (prompt.label == go_to_label) {
        if (text_to_count(typed, 0, MAX_TICK, &tick, &scene->notice))
            seek(controls, (Seek){SEEK_TICK, (double)tick});
    } else if (param_parse(sliders_param(&scene->sliders), typed, &value, &scene->notice)) {
        set_slider(controls, value);
    }
}

static void change_playback(Controls *controls, KeyAction key_action)
{
    Scene *scene = &controls->scene;
    if (key_action.action == ACTION_PAUSE) {
        scene->paused = !scene->paused || (scene->frame && scene->frame->playback.target_tick);
        server_link_send(&controls->link,
                         (Command){.type = scene->paused ? COMMAND_PAUSE : COMMAND_RESUME});
    } else if (key_action.action == ACTION_STEP && key_action.x > 0) {
        scene->paused = true;
        server_link_send(&controls->link, (Command){.type = COMMAND_STEP});
    } else if (key_action.action == ACTION_STEP) {
        seek(controls, (Seek){SEEK_BY_TICKS, -1});
    } else if (key_action.action == ACTION_SCRUB) {
        seek(controls, (Seek){SEEK_BY_SHARE, key_action.x * SCRUB_FRACTION});
    } else if (key_action.action == ACTION_SPEED) {
        change_speed(controls, key_action.x);
    } else if (key_action.action == ACTION_GO_TO) {
        scene->prompt = (Prompt){go_to_label, {"past or future"}};
    } else {
        seek(controls, (Seek){SEEK_GENERATION});
    }
}

void controls_change_run(Controls *controls, KeyAction key_action)
{
    Scene *scene = &controls->scene;
    const Param *param = sliders_param(&scene->sliders);
    bool needs_slider = key_action.action == ACTION_SLIDE || key_action.action == ACTION_TYPE ||
                        key_action.action == ACTION_RESET;
    if (!controls_may_change_run(controls) || (needs_slider && !param))
        return;
    switch (key_action.action) {
    case ACTION_SLIDE:
        set_slider(controls, sliders_stepped(&scene->sliders, key_action.x));
        break;
    case ACTION_TYPE:
        scene->prompt = (Prompt){param->name, sliders_range(&scene->sliders)};
        break;
    case ACTION_RESET:
        set_slider(controls, scene->preset->params.value[param->index]);
        break;
    case ACTION_RESTART:
        controls->seed = key_action.x ? preset_fresh_seed() : controls->seed;
        server_link_send(
            &controls->link,
            (Command){COMMAND_RESTART, .restart = {scene->sliders.restart, controls->seed}});
        break;
    default:
        change_playback(controls, key_action);
    }
}
