#include "tui/input/dispatch.h"

#include "config/catalogue.h"
#include "tui/panes/pages.h"

#include <stdlib.h>

static void move_selection(Controls *controls, KeyAction key_action)
{
    Scene *scene = &controls->scene;
    const Panes *panes = &controls->panes;
    int columns = (int)scene->preset->world->columns.count;
    int down = key_action_lines(key_action,
                                (scene->page ? panes->page.height : panes->sliders.height) - 2);
    if (scene->page == PAGE_STATISTICS)
        scene->line = abs(down) == 1 ? (scene->line + down + columns) % columns
                                     : CLAMP(scene->line + down, 0, columns - 1);
    else if (scene->page == PAGE_HELP)
        scene->line = CLAMP(scene->line + down, 0, page_help_overflow(panes->page, scene->preset));
    else
        sliders_choose(&scene->run.sliders, down);
}

/* While the prompt is open, only the matches are listed, and the arrow keys move among them. */
static void handle_search_key(Controls *controls, int key)
{
    Scene *scene = &controls->scene;
    Sliders *sliders = &scene->run.sliders;
    KeyAction key_action = key_bindings_lookup(IN_WORLD, key);
    if (key_action.action == ACTION_CHOOSE) {
        move_selection(controls, key_action);
        return;
    }
    if (prompt_handle_key(&scene->prompt, key)) {
        if (sliders_list(sliders).count == 0)
            error_input(&scene->notice, "No parameter matches '%s'.", scene->prompt.typed.text);
        scene->prompt = (Prompt){0};
    }
    if (key == PRESS_ESCAPE)
        sliders->chosen = controls->chosen_before_search;
    if (strcmp(sliders->filter.text, scene->prompt.typed.text) != 0)
        sliders_search(sliders, scene->prompt.typed.text);
}

static void change_list(Controls *controls, Action action)
{
    Scene *scene = &controls->scene;
    Sliders *sliders = &scene->run.sliders;
    controls_close_tool(controls);
    if (action == ACTION_SEARCH) {
        controls->chosen_before_search = sliders->chosen;
        scene->prompt = (Prompt){PROMPT_SEARCH, "find", {"a parameter"}};
        return;
    }
    sliders->changed_first = !sliders->changed_first;
    if (sliders->changed_first)
        sliders_choose(sliders, -MAX_PARAMS);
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
                     .params = scene->run.sliders.shown,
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
        if (!previous_page && scene->run.frame && scene->run.frame->playback.target_tick)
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
        trails_clear(&scene->run.trails);
        trails_clear(&scene->other.trails);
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
        move_selection(controls, key_action);
    else if (key_action.action == ACTION_SEARCH || key_action.action == ACTION_CHANGED_FIRST)
        change_list(controls, key_action.action);
    else if (key_action.action >= ACTION_PAUSE)
        controls_change_run(controls, key_action);
    else if (key_action.action >= ACTION_TOOL)
        controls_handle_tool(controls, key_action);
    else if (key_action.action >= ACTION_ZOOM)
        controls_move_camera(scene, key_action);
    else if (key_action.action >= ACTION_FORK)
        controls_handle_twins(controls, key_action.action);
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
    if (scene->prompt.kind == PROMPT_SEARCH) {
        handle_search_key(controls, press.key);
    } else if (scene->prompt.kind) {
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
