/* The mouse. It does nothing that a key cannot. */
#include "tui/input/dispatch.h"

static ScreenMapping field_mapping(const Controls *controls)
{
    return mapping_of(&controls->scene.frame->view, controls->panes.field);
}

static void use_at(Controls *controls, KeyPress press)
{
    Scene *scene = &controls->scene;
    ScreenMapping mapping = field_mapping(controls);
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
    double share = CLAMP((double)(press.x - bar.x) / (bar.width - 1), 0, 1);
    Seek seek = {SEEK_TICK, round(share * (double)controls->scene.frame->playback.horizon)};
    /* A drag sends more than can be replayed, so only those that find the way clear are taken. */
    bool clear = controls->scene.frame->commands_done == controls->server_connection.commands_sent;
    if ((clear || press.key == PRESS_CLICK) && controls_may_steer(controls))
        server_connection_send(&controls->server_connection, (Command){COMMAND_SEEK, .seek = seek});
}

static void roll(Controls *controls, KeyPress press)
{
    int up = press.key == PRESS_WHEEL_UP ? 1 : -1;
    ScreenMapping mapping = field_mapping(controls);
    Camera *camera = &controls->scene.camera;
    if (controls->scene.page || !rect_holds(controls->panes.field, press.x, press.y)) {
        controls_act(controls, (KeyAction){ACTION_CHOOSE, 0, -up});
        return;
    }
    /* What is under the pointer stays there. */
    Position at = mapping_point(&mapping, press.x, press.y);
    Position middle = {mapping.left + mapping.area.width * mapping.row / 4,
                       mapping.top + mapping.area.height * mapping.row / 2};
    camera_zoom(camera, up > 0 ? 2 : 0.5);
    camera->x = at.x + (middle.x - at.x) * camera_row(camera) / mapping.row;
    camera->y = at.y + (middle.y - at.y) * camera_row(camera) / mapping.row;
}

void controls_point(Controls *controls, KeyPress press)
{
    Scene *scene = &controls->scene;
    if (!scene->frame || controls->panes.field.width == 0 || view_samples(&scene->frame->view) == 0)
        return;
    bool in_field = !scene->page && rect_holds(field_mapping(controls).area, press.x, press.y);
    if (press.key == PRESS_CLICK) {
        bool on_timeline = !scene->page && rect_holds(controls->panes.timeline, press.x, press.y);
        controls->drag = on_timeline                                    ? DRAG_TIME
                         : in_field && scene->tools.context == IN_PAINT ? DRAG_BRUSH
                                                                        : DRAG_NOTHING;
    }
    if (press.key >= PRESS_WHEEL_UP)
        roll(controls, press);
    else if (controls->drag == DRAG_TIME)
        scrub_to(controls, press);
    else if (in_field && (press.key == PRESS_CLICK || controls->drag == DRAG_BRUSH))
        use_at(controls, press);
    else if (press.key == PRESS_CLICK)
        controls_act(controls, (KeyAction){scene->page ? ACTION_CLOSE : ACTION_STATISTICS});
}
