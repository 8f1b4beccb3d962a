/* The keys that work the inspector and the brush. */
#include "tui/controls.h"

enum { LARGEST_BRUSH = 40 };

void controls_put_tool_away(Desk *desk)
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
    controls_put_tool_away(desk);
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

void controls_handle_tool(Desk *desk, Wish wish)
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
