/* The keys that change the run: playback, parameters and restart. */
#include "tui/input/dispatch.h"

#define SCRUB_FRACTION 0.05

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

static void send_slider(Controls *controls)
{
    const Sliders *sliders = &controls->scene.run.sliders;
    const Param *param = sliders_param(sliders);
    if (param->timing == LIVE)
        server_link_send(
            &controls->link,
            (Command){COMMAND_SET, .set = {sliders->chosen, sliders->shown.value[param->index]}});
}

static void set_slider(Controls *controls, double value)
{
    if (sliders_set(&controls->scene.run.sliders, value, &controls->scene.notice))
        send_slider(controls);
}

static void restart(Controls *controls, bool has_new_seed)
{
    const Scene *scene = &controls->scene;
    controls->seed = has_new_seed ? preset_fresh_seed() : controls->seed;
    Command command = {COMMAND_RESTART, .restart.seed = controls->seed};
    command.restart.params[scene->active] = scene->run.sliders.restart;
    command.restart.params[twin_other(scene->active)] = scene->other.sliders.restart;
    server_link_send(&controls->link, command);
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
    if (prompt.kind == PROMPT_TICK) {
        if (text_to_count(typed, 0, MAX_TICK, &tick, &scene->notice))
            seek(controls, (Seek){SEEK_TICK, (double)tick});
    } else if (param_parse(sliders_param(&scene->run.sliders), typed, &value, &scene->notice)) {
        set_slider(controls, value);
    }
}

static void change_playback(Controls *controls, KeyAction key_action)
{
    Scene *scene = &controls->scene;
    if (key_action.action == ACTION_PAUSE) {
        scene->paused =
            !scene->paused || (scene->run.frame && scene->run.frame->playback.target_tick);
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
        scene->prompt = (Prompt){PROMPT_TICK, "go to tick", {"past or future"}};
    } else {
        seek(controls, (Seek){SEEK_GENERATION});
    }
}

void controls_change_run(Controls *controls, KeyAction key_action)
{
    Scene *scene = &controls->scene;
    const Param *param = sliders_param(&scene->run.sliders);
    bool needs_slider = key_action.action == ACTION_SLIDE || key_action.action == ACTION_TYPE ||
                        key_action.action == ACTION_RESET;
    if (!controls_may_change_run(controls) || (needs_slider && !param))
        return;
    switch (key_action.action) {
    case ACTION_SLIDE:
        if (sliders_step(&scene->run.sliders, key_action.x, &scene->notice))
            send_slider(controls);
        break;
    case ACTION_TYPE:
        scene->prompt =
            (Prompt){PROMPT_VALUE, param->name, sliders_range(&scene->run.sliders),
                     param_format(param, scene->run.sliders.shown.value[param->index]), true};
        break;
    case ACTION_RESET:
        set_slider(controls, (key_action.x ? &scene->run.sliders.preset : &scene->preset->params)
                                 ->value[param->index]);
        break;
    case ACTION_RESTART:
        restart(controls, key_action.x);
        break;
    default:
        change_playback(controls, key_action);
    }
}
