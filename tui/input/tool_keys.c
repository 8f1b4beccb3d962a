/* The keys of the two tools: the inspector and the brush. */
#include "tui/input/dispatch.h"

enum { MAX_BRUSH_SIZE = 40 };

void controls_close_tool(Controls *controls)
{
    Tools *tools = &controls->scene.tools;
    if (tools->context == IN_INSPECTOR)
        server_link_send(&controls->link, (Command){.type = COMMAND_PICK});
    tools->context = IN_WORLD;
    tools->follow = false;
}

static void use_tool(Controls *controls)
{
    Scene *scene = &controls->scene;
    if (scene->tools.context == IN_INSPECTOR || controls_may_change_run(controls))
        server_link_send(&controls->link, tools_command(&scene->tools, &scene->camera));
}

/* Toggles a tool. The cursor starts in mid-view, and the inspector picks an agent at once. */
static void toggle_tool(Controls *controls, KeyContext context)
{
    Scene *scene = &controls->scene;
    KeyContext before = scene->tools.context;
    controls_close_tool(controls);
    if (context == before || (context == IN_PAINT && !controls_may_change_run(controls)))
        return;
    scene->tools.context = context;
    if (context == IN_PAINT)
        scene->camera.angle = FROM_TOP;
    View view = camera_view(&scene->camera);
    if (before == IN_WORLD)
        tools_aim(&scene->tools, &scene->camera, view.left + view.columns * view.step_x / 2,
                  view.top + view.rows * view.step_y / 2);
    if (context == IN_INSPECTOR)
        use_tool(controls);
}

void controls_handle_tool(Controls *controls, KeyAction key_action)
{
    Tools *tools = &controls->scene.tools;
    switch (key_action.action) {
    case ACTION_TOOL:
        toggle_tool(controls, (KeyContext)key_action.x);
        break;
    case ACTION_CURSOR:
        tools->follow = false;
        tools_move(tools, &controls->scene.camera, key_action.x, key_action.y);
        break;
    case ACTION_USE:
        use_tool(controls);
        break;
    case ACTION_FOLLOW:
        tools->follow = !tools->follow;
        break;
    case ACTION_BRUSH:
        tools->brush = (tools->brush + 1) %
                       (world_brush_count(controls->scene.preset->world) + tools->has_copy);
        break;
    default:
        tools->size = CLAMP(tools->size + key_action.x, 0, MAX_BRUSH_SIZE);
    }
}
