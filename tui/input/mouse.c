/* Mouse events. Everything that the mouse does can also be done with keys. */
#include "tui/input/dispatch.h"

static ScreenMapping world_mapping(const Controls *controls)
{
    return mapping_of(&controls->scene.run.frame->view, controls->panes.world_view);
}

static void use_tool_at(Controls *controls, KeyPress press)
{
    Scene *scene = &controls->scene;
    ScreenMapping mapping = world_mapping(controls);
    Position at = mapping_point(&mapping, press.x, press.y);
    Tools before = scene->tools;
    if (scene->tools.context == IN_WORLD)
        scene->tools.context = IN_INSPECTOR;
    tools_aim(&scene->tools, &scene->camera, at.x, at.y);
    if (press.key == PRESS_CLICK || scene->tools.x != before.x || scene->tools.y != before.y)
        controls_act(controls, (KeyAction){ACTION_USE});
}

static void scrub_to(Controls *controls, KeyPress press)
{
    Rect bar = controls->panes.timeline;
    double fraction = CLAMP((double)(press.x - bar.x) / (bar.width - 1), 0, 1);
    Seek seek = {SEEK_TICK,
                 round(fraction * (double)controls->scene.run.frame->playback.farthest_tick)};
    /* A drag sends seeks faster than they can be replayed, so drop them unless idle. */
    bool idle = controls->scene.run.frame->commands_done == controls->link.commands_sent;
    if ((idle || press.key == PRESS_CLICK) && controls_may_change_run(controls))
        server_link_send(&controls->link, (Command){COMMAND_SEEK, .seek = seek});
}

static void handle_wheel(Controls *controls, KeyPress press)
{
    int up = press.key == PRESS_WHEEL_UP ? 1 : -1;
    ScreenMapping mapping = world_mapping(controls);
    Camera *camera = &controls->scene.camera;
    if (controls->scene.page || !rect_contains(controls->panes.world_view, press.x, press.y)) {
        controls_act(controls, (KeyAction){ACTION_CHOOSE, 0, -up});
        return;
    }
    /* Zoom about the pointer, so that the point under it stays in place. */
    Position at = mapping_point(&mapping, press.x, press.y);
    Position middle = {mapping.left + mapping.area.width * mapping.row_height / 4,
                       mapping.top + mapping.area.height * mapping.row_height / 2};
    camera_zoom(camera, up > 0 ? 2 : 0.5);
    camera->x = at.x + (middle.x - at.x) * camera_row_height(camera) / mapping.row_height;
    camera->y = at.y + (middle.y - at.y) * camera_row_height(camera) / mapping.row_height;
}

void controls_handle_mouse(Controls *controls, KeyPress press)
{
    Scene *scene = &controls->scene;
    if (!scene->run.frame || controls->panes.world_view.width == 0 ||
        view_samples(&scene->run.frame->view) == 0)
        return;
    if (press.key == PRESS_CLICK && !scene->page &&
        rect_contains(controls->panes.other_view, press.x, press.y)) {
        controls->drag = DRAG_NOTHING;
        controls_act(controls, (KeyAction){ACTION_SWITCH_TWIN});
        return;
    }
    bool in_world = !scene->page && rect_contains(world_mapping(controls).area, press.x, press.y);
    if (press.key == PRESS_CLICK) {
        bool on_timeline =
            !scene->page && rect_contains(controls->panes.timeline, press.x, press.y);
        controls->drag = on_timeline                                    ? DRAG_TIME
                         : in_world && scene->tools.context == IN_PAINT ? DRAG_BRUSH
                                                                        : DRAG_NOTHING;
    }
    if (press.key >= PRESS_WHEEL_UP)
        handle_wheel(controls, press);
    else if (controls->drag == DRAG_TIME)
        scrub_to(controls, press);
    else if (in_world && (press.key == PRESS_CLICK || controls->drag == DRAG_BRUSH))
        use_tool_at(controls, press);
    else if (press.key == PRESS_CLICK)
        controls_act(controls, (KeyAction){scene->page ? ACTION_CLOSE : ACTION_STATISTICS});
}
