/* The keys that change the run. */
#include "tui/controls.h"

#define SCRUB_SHARE 0.05

static const char go_to_label[] = "go to tick";

bool controls_may_steer(Desk *desk)
{
    Scene *scene = &desk->scene;
    if (scene->role == ROLE_ONLOOKER)
        return error_input(&scene->notice, "This view is read-only: o takes control.");
    return scene->role != ROLE_LEFT_BEHIND;
}

static void change_speed(Desk *desk, int direction)
{
    static const double speeds[] = {0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, HUGE_VAL};
    int now = 0;
    while (speeds[now] < desk->scene.speed)
        now++;
    desk->scene.speed = speeds[CLAMP(now + direction, 0, (int)COUNT_OF(speeds) - 1)];
    remote_send(&desk->remote, (Command){COMMAND_SPEED, .speed = desk->scene.speed});
}

static void set_slider(Desk *desk, double value)
{
    Sliders *sliders = &desk->scene.sliders;
    if (sliders_set(sliders, value, &desk->scene.notice) && sliders_param(sliders)->timing == LIVE)
        remote_send(&desk->remote, (Command){COMMAND_SET, .set = {sliders->chosen, value}});
}

static void seek(Desk *desk, Seek seek)
{
    desk->scene.paused |= seek.kind != SEEK_GENERATION;
    remote_send(&desk->remote, (Command){COMMAND_SEEK, .seek = seek});
}

void controls_accept_prompt(Desk *desk)
{
    Scene *scene = &desk->scene;
    Prompt prompt = scene->prompt;
    scene->prompt = (Prompt){0};
    uint64_t tick = 0;
    double value = 0;
    const char *typed = text_trim(prompt.typed.text);
    if (!*typed)
        return;
    if (prompt.label == go_to_label) {
        if (text_to_count(typed, 0, MAX_TICK, &tick, &scene->notice))
            seek(desk, (Seek){SEEK_TICK, (double)tick});
    } else if (param_parse(sliders_param(&scene->sliders), typed, &value, &scene->notice)) {
        set_slider(desk, value);
    }
}

static void steer_time(Desk *desk, Wish wish)
{
    Scene *scene = &desk->scene;
    if (wish.action == ACTION_PAUSE) {
        scene->paused = !scene->paused || (scene->frame && scene->frame->course.goal);
        remote_send(&desk->remote,
                    (Command){.type = scene->paused ? COMMAND_PAUSE : COMMAND_RESUME});
    } else if (wish.action == ACTION_STEP && wish.x > 0) {
        scene->paused = true;
        remote_send(&desk->remote, (Command){.type = COMMAND_STEP});
    } else if (wish.action == ACTION_STEP) {
        seek(desk, (Seek){SEEK_BY_TICKS, -1});
    } else if (wish.action == ACTION_SCRUB) {
        seek(desk, (Seek){SEEK_BY_SHARE, wish.x * SCRUB_SHARE});
    } else if (wish.action == ACTION_SPEED) {
        change_speed(desk, wish.x);
    } else if (wish.action == ACTION_GO_TO) {
        scene->prompt = (Prompt){go_to_label, {"past or future"}};
    } else {
        seek(desk, (Seek){SEEK_GENERATION});
    }
}

void controls_steer(Desk *desk, Wish wish)
{
    Scene *scene = &desk->scene;
    const Param *param = sliders_param(&scene->sliders);
    if (!controls_may_steer(desk))
        return;
    switch (wish.action) {
    case ACTION_SLIDE:
        set_slider(desk, sliders_stepped(&scene->sliders, wish.x));
        break;
    case ACTION_TYPE:
        scene->prompt = (Prompt){param->name, sliders_range(&scene->sliders)};
        break;
    case ACTION_RESET:
        set_slider(desk, scene->preset->params.value[param->index]);
        break;
    case ACTION_RESTART:
        desk->seed = wish.x ? preset_fresh_seed() : desk->seed;
        remote_send(&desk->remote,
                    (Command){COMMAND_RESTART, .restart = {scene->sliders.restart, desk->seed}});
        break;
    default:
        steer_time(desk, wish);
    }
}
