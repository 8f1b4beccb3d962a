#include "tui/input/dispatch.h"

#include "config/catalogue.h"

enum { HELP_LINES = 40 };

static void move_selection(Scene *scene, int down)
{
    int columns = (int)scene->preset->world->columns.count;
    if (scene->page == PAGE_STATISTICS)
        scene->line = (scene->line + down + columns) % columns;
    else if (scene->page == PAGE_HELP)
        scene->line = CLAMP(scene->line + down, 0, HELP_LINES);
    else
        sliders_choose(&scene->sliders, down);
}

static void save_preset(Controls *controls)
{
    Scene *scene = &controls->scene;
    char description[80];
    snprintf(description, sizeof description, "Settings kept from %.20s",
             path_stem(scene->preset->name).text);
    Preset preset = {scene->preset->name,
                     description,
                     .world = scene->preset->world,
                     .params = scene->sliders.shown,
                     .has_seed = true,
                     .seed = controls->seed,
                     .ticks = scene->preset->ticks,
                     .generations = scene->preset->generations,
                     .every = scene->preset->every};
    ShortText name;
    Path path;
    if (catalogue_add(&preset, &name, &path, &scene->notice))
        error_input(&scene->notice, "Saved as the preset %s, in %s", name.text, path.text);
}

/* The order is species, each trait, founder and then strain, without those that a run lacks. */
static void choose_next_colours(Scene *scene)
{
    const World *world = scene->preset->world;
    AncestryColours last = world->strain_count         ? BY_STRAIN
                           : world_has_ancestry(world) ? BY_FOUNDER
                                                       : BY_NO_ANCESTRY;
    bool has_next_trait =
        scene->colours == BY_NO_ANCESTRY && scene->trait < world_trait_count(world);
    scene->trait = has_next_trait ? scene->trait + 1 : 0;
    scene->colours = has_next_trait || scene->colours >= last ? BY_NO_ANCESTRY : scene->colours + 1;
    scene->chart = 0;
    if (world_trait_count(world) == 0 && last == BY_NO_ANCESTRY)
        error_input(&scene->notice, "Nothing in this world has traits.");
}

static void toggle_control(Controls *controls)
{
    Scene *scene = &controls->scene;
    if (scene->role != ROLE_READ_ONLY && scene->role != ROLE_CONTROLLER)
        return;
    scene->role = scene->role == ROLE_READ_ONLY ? ROLE_CONTROLLER : ROLE_READ_ONLY;
    server_link_send(&controls->link,
                     (Command){COMMAND_CONTROL, .control = scene->role == ROLE_CONTROLLER});
}

static void handle_general(Controls *controls, KeyAction key_action, Page previous_page)
{
    Scene *scene = &controls->scene;
    const World *world = scene->preset->world;
    Page page = key_action.action == ACTION_HELP ? PAGE_HELP : PAGE_STATISTICS;
    switch (key_action.action) {
    case ACTION_HELP:
    case ACTION_STATISTICS:
        scene->page = page == previous_page ? PAGE_NONE : page;
        scene->line = 0;
        break;
    case ACTION_CLOSE:
        if (!previous_page && scene->frame && scene->frame->playback.target_tick)
            controls_change_run(controls, (KeyAction){ACTION_PAUSE});
        else if (!previous_page)
            controls_close_tool(controls);
        break;
    case ACTION_CHART:
        scene->chart += key_action.x;
        break;
    case ACTION_TRAIT:
        choose_next_colours(scene);
        break;
    case ACTION_TRAILS:
        scene->has_trails = !scene->has_trails && world->shape != SHAPE_GRID;
        trails_clear(&scene->trails);
        error_input(&scene->notice, world->shape == SHAPE_GRID ? "A grid has no trails."
                                    : scene->has_trails        ? "Trails are on."
                                                               : "Trails are off.");
        break;
    case ACTION_SAVE_PRESET:
        save_preset(controls);
        break;
    case ACTION_SAVE_AGENT:
        if (controls_may_change_run(controls))
            server_link_send(&controls->link, (Command){.type = COMMAND_SAVE_AGENT});
        break;
    case ACTION_SAVE:
        server_link_send(&controls->link, (Command){.type = COMMAND_SAVE});
        break;
    case ACTION_CONTROL:
        toggle_control(controls);
        break;
    default:
        break;
    }
}

void controls_act(Controls *controls, KeyAction key_action)
{
    Scene *scene = &controls->scene;
    Page previous_page = scene->page;
    /* The statistics page stays open while the user pauses, steps, scrubs or changes speed. */
    bool keeps_page = key_action.action == ACTION_CHOOSE ||
                      (previous_page == PAGE_STATISTICS && key_action.action >= ACTION_PAUSE &&
                       key_action.action <= ACTION_SPEED);
    scene->page = keeps_page ? previous_page : PAGE_NONE;
    if (key_action.action == ACTION_CHOOSE)
        move_selection(scene, key_action.y);
    else if (key_action.action >= ACTION_PAUSE)
        controls_change_run(controls, key_action);
    else if (key_action.action >= ACTION_TOOL)
        controls_handle_tool(controls, key_action);
    else if (key_action.action >= ACTION_ZOOM)
        controls_move_camera(scene, key_action);
    else
        handle_general(controls, key_action, previous_page);
}

Action controls_handle_press(Controls *controls, KeyPress press)
{
    Scene *scene = &controls->scene;
    if (press.key == PRESS_REDRAW)
        return ACTION_NONE;
    scene->notice = (Error){0};
    KeyAction key_action = {ACTION_NONE};
    if (scene->prompt.label) {
        if (prompt_handle_key(&scene->prompt, press.key))
            controls_accept_prompt(controls);
    } else if (press.pasted) {
        error_input(&scene->notice, "Pasted text is ignored, except in a prompt.");
    } else if (press.key >= PRESS_CLICK) {
        controls_handle_mouse(controls, press);
    } else {
        key_action = key_bindings_lookup(scene_context(scene), press.key);
        controls_act(controls, key_action);
    }
    return key_action.action;
}
