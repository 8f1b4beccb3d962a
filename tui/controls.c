/* The keys that change only what is seen. */
#include "tui/controls.h"

#include "run/catalogue.h"

enum { LARGEST_BRUSH = 40, HELP_LINES = 40 };

#define ORBIT_STEP (M_PI / 16)

/* The cursor goes along. */
static void pan(Scene *scene, Wish wish)
{
    View before = camera_view(&scene->camera);
    camera_pan(&scene->camera, wish.x, wish.y);
    View after = camera_view(&scene->camera);
    scene->tools.x += after.left - before.left;
    scene->tools.y += after.top - before.top;
    scene->tools.follow = false;
}

static void turn(Scene *scene, Wish wish)
{
    Camera *camera = &scene->camera;
    if (scene->preset->world->shape != SHAPE_CUBE) {
        error_input(&scene->notice, "This world is flat.");
    } else if (scene->tools.context == IN_PAINT) {
        error_input(&scene->notice, "Painting is done from the top.");
    } else {
        camera->turning = wish.action == ACTION_ANGLE;
        camera->angle = camera->turning ? (camera->angle + 1) % ANGLES : IN_ORBIT;
        camera_orbit(camera, wish.x * ORBIT_STEP, wish.y * ORBIT_STEP);
    }
}

static void move_camera(Scene *scene, Wish wish)
{
    static const char *const looks[] = {"as the zoom suits", "as characters", "as dots",
                                        "as densities"};
    Camera *camera = &scene->camera;
    if (wish.action == ACTION_ZOOM && scene->tools.context != IN_WORLD && !scene->tools.follow) {
        camera->x = scene->tools.x;
        camera->y = scene->tools.y;
    }
    if (wish.action == ACTION_ZOOM)
        camera_zoom(camera, wish.x > 0 ? 2 : 0.5);
    else if (wish.action == ACTION_PAN)
        pan(scene, wish);
    else if (wish.action == ACTION_FIT)
        camera->row = HUGE_VAL;
    else if (wish.action != ACTION_LOOKS)
        turn(scene, wish);
    else if (camera->is_grid)
        error_input(&scene->notice, "A grid is drawn as its zoom suits: z and x change that.");
    else
        error_input(&scene->notice, "Agents are drawn %s.",
                    looks[camera->looks = (camera->looks + 1) % LOOKS]);
}

static void put_tool_away(Desk *desk)
{
    Tools *tools = &desk->scene.tools;
    if (tools->context == IN_INSPECTOR)
        remote_send(&desk->remote, (Command){.type = COMMAND_PICK});
    tools->context = IN_WORLD;
    tools->follow = false;
}

static void use_tool(Desk *desk)
{
    Scene *scene = &desk->scene;
    if (scene->tools.context == IN_INSPECTOR || controls_may_steer(desk))
        remote_send(&desk->remote, tools_command(&scene->tools, &scene->camera));
}

/* The cursor starts in the middle, where the inspector picks someone at once. */
static void take_tool(Desk *desk, Context context)
{
    Scene *scene = &desk->scene;
    Context before = scene->tools.context;
    put_tool_away(desk);
    if (context == before || (context == IN_PAINT && !controls_may_steer(desk)))
        return;
    scene->tools.context = context;
    if (context == IN_PAINT)
        scene->camera.angle = FROM_TOP;
    View view = camera_view(&scene->camera);
    if (before == IN_WORLD)
        tools_aim(&scene->tools, &scene->camera, view.left + view.columns * view.step_x / 2,
                  view.top + view.rows * view.step_y / 2);
    if (context == IN_INSPECTOR)
        use_tool(desk);
}

static void handle_tool(Desk *desk, Wish wish)
{
    Tools *tools = &desk->scene.tools;
    switch (wish.action) {
    case ACTION_TOOL:
        take_tool(desk, (Context)wish.x);
        break;
    case ACTION_CURSOR:
        tools->follow = false;
        tools_move(tools, &desk->scene.camera, wish.x, wish.y);
        break;
    case ACTION_USE:
        use_tool(desk);
        break;
    case ACTION_FOLLOW:
        tools->follow = !tools->follow;
        break;
    case ACTION_BRUSH:
        tools->brush = (tools->brush + 1) % world_brush_count(desk->scene.preset->world);
        break;
    default:
        tools->size = CLAMP(tools->size + wish.x, 0, LARGEST_BRUSH);
    }
}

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
        if (!was)
            put_tool_away(desk);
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
        handle_tool(desk, wish);
    else if (wish.action >= ACTION_ZOOM)
        move_camera(scene, wish);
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
    } else if (press.key >= PRESS_CLICK) {
        controls_point(desk, press);
    } else {
        wish = keys_wish(scene_context(scene), press.key);
        controls_act(desk, wish);
    }
    return wish.action;
}
