#include "tui/controls.h"

#include "run/catalogue.h"

enum { HELP_LINES = 40 };

static void choose(Scene *scene, int down)
{
    int columns = (int)scene->preset->world->columns.count;
    if (scene->page == PAGE_STATISTICS)
        scene->line = (scene->line + down + columns) % columns;
    else if (scene->page == PAGE_HELP)
        scene->line = CLAMP(scene->line + down, 0, HELP_LINES);
    else
        sliders_choose(&scene->sliders, down);
}

static void keep_preset(Desk *desk)
{
    Scene *scene = &desk->scene;
    char description[80];
    snprintf(description, sizeof description, "Settings kept from %.20s",
             path_stem(scene->preset->name).text);
    Preset kept = {scene->preset->name,
                   description,
                   .world = scene->preset->world,
                   .params = scene->sliders.shown,
                   .has_seed = true,
                   .seed = desk->seed,
                   .ticks = scene->preset->ticks,
                   .generations = scene->preset->generations,
                   .every = scene->preset->every};
    Word name;
    Path path;
    if (catalogue_add(&kept, &name, &path, &scene->notice))
        error_input(&scene->notice, "Saved as the preset %s, in %s", name.text, path.text);
}

static void toggle_control(Desk *desk)
{
    Scene *scene = &desk->scene;
    if (scene->role != ROLE_ONLOOKER && scene->role != ROLE_CONTROLLER)
        return;
    scene->role = scene->role == ROLE_ONLOOKER ? ROLE_CONTROLLER : ROLE_ONLOOKER;
    remote_send(&desk->remote,
                (Command){COMMAND_CONTROL, .control = scene->role == ROLE_CONTROLLER});
}

static void look(Desk *desk, Wish wish, Page was)
{
    Scene *scene = &desk->scene;
    const World *world = scene->preset->world;
    Page page = wish.action == ACTION_HELP ? PAGE_HELP : PAGE_STATISTICS;
    switch (wish.action) {
    case ACTION_HELP:
    case ACTION_STATISTICS:
        scene->page = page == was ? PAGE_NONE : page;
        scene->line = 0;
        break;
    case ACTION_CLOSE:
        if (!was && scene->frame && scene->frame->course.goal)
            controls_steer(desk, (Wish){ACTION_PAUSE});
        else if (!was)
            controls_put_tool_away(desk);
        break;
    case ACTION_CHART:
        scene->chart += wish.x;
        break;
    case ACTION_LENS:
        scene->lens = (scene->lens + 1) % (uint32_t)(world->lenses.count + 1);
        scene->chart = 0;
        if (world->lenses.count == 0)
            error_input(&scene->notice, "Nothing in this world has traits.");
        break;
    case ACTION_TRAILS:
        scene->has_trails = !scene->has_trails && world->shape != SHAPE_GRID;
        trails_clear(&scene->trails);
        error_input(&scene->notice, world->shape == SHAPE_GRID ? "A grid has no trails."
                                    : scene->has_trails        ? "Trails are on."
                                                               : "Trails are off.");
        break;
    case ACTION_KEEP_PRESET:
        keep_preset(desk);
        break;
    case ACTION_SAVE:
        remote_send(&desk->remote, (Command){.type = COMMAND_SAVE});
        break;
    case ACTION_CONTROL:
        toggle_control(desk);
        break;
    default:
        break;
    }
}

void controls_act(Desk *desk, Wish wish)
{
    Scene *scene = &desk->scene;
    Page was = scene->page;
    /* The statistics stay up while time is steered. */
    bool keeps_page =
        wish.action == ACTION_CHOOSE ||
        (was == PAGE_STATISTICS && wish.action >= ACTION_PAUSE && wish.action <= ACTION_SPEED);
    scene->page = keeps_page ? was : PAGE_NONE;
    if (wish.action == ACTION_CHOOSE)
        choose(scene, wish.y);
    else if (wish.action >= ACTION_PAUSE)
        controls_steer(desk, wish);
    else if (wish.action >= ACTION_TOOL)
        controls_handle_tool(desk, wish);
    else if (wish.action >= ACTION_ZOOM)
        controls_move_camera(scene, wish);
    else
        look(desk, wish, was);
}

Action controls_press(Desk *desk, Press press)
{
    Scene *scene = &desk->scene;
    if (press.key == PRESS_REDRAW)
        return ACTION_NONE;
    scene->notice = (Error){0};
    Wish wish = {ACTION_NONE};
    if (scene->prompt.label) {
        if (prompt_take(&scene->prompt, press.key))
            controls_accept_prompt(desk);
    } else if (press.pasted) {
        error_input(&scene->notice, "Pasted text is ignored, except in a prompt.");
    } else if (press.key >= PRESS_CLICK) {
        controls_point(desk, press);
    } else {
        wish = keys_wish(scene_context(scene), press.key);
        controls_act(desk, wish);
    }
    return wish.action;
}
