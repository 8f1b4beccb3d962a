/* The mouse. It does nothing that a key cannot. */
#include "tui/controls.h"

static Mapping field_mapping(const Desk *desk)
{
    return mapping_of(&desk->scene.frame->view, desk->panes.field);
}

static void use_at(Desk *desk, Press press)
{
    Scene *scene = &desk->scene;
    Mapping mapping = field_mapping(desk);
    Place at = mapping_point(&mapping, press.x, press.y);
    Tools before = scene->tools;
    if (scene->tools.context == IN_WORLD)
        scene->tools.context = IN_INSPECTOR;
    tools_aim(&scene->tools, &scene->camera, at.x, at.y);
    if (press.key == PRESS_CLICK || scene->tools.x != before.x || scene->tools.y != before.y)
        controls_act(desk, (Wish){ACTION_USE});
}

static void scrub_to(Desk *desk, Press press)
{
    Rect bar = desk->panes.timeline;
    double share = CLAMP((double)(press.x - bar.x) / (bar.width - 1), 0, 1);
    Seek seek = {SEEK_TICK, round(share * (double)desk->scene.frame->course.horizon)};
    /* A drag sends more than can be replayed, so only those that find the way clear are taken. */
    bool clear = desk->scene.frame->commands_done == desk->remote.commands_sent;
    if ((clear || press.key == PRESS_CLICK) && controls_may_steer(desk))
        remote_send(&desk->remote, (Command){COMMAND_SEEK, .seek = seek});
}

static void roll(Desk *desk, Press press)
{
    int up = press.key == PRESS_WHEEL_UP ? 1 : -1;
    Mapping mapping = field_mapping(desk);
    Camera *camera = &desk->scene.camera;
    if (desk->scene.page || !rect_holds(desk->panes.field, press.x, press.y)) {
        controls_act(desk, (Wish){ACTION_CHOOSE, 0, -up});
        return;
    }
    /* What is under the pointer stays there. */
    Place at = mapping_point(&mapping, press.x, press.y);
    Place middle = {mapping.left + mapping.area.width * mapping.row / 4,
                    mapping.top + mapping.area.height * mapping.row / 2};
    camera_zoom(camera, up > 0 ? 2 : 0.5);
    camera->x = at.x + (middle.x - at.x) * camera_row(camera) / mapping.row;
    camera->y = at.y + (middle.y - at.y) * camera_row(camera) / mapping.row;
}

void controls_point(Desk *desk, Press press)
{
    Scene *scene = &desk->scene;
    if (!scene->frame || desk->panes.field.width == 0 || view_samples(&scene->frame->view) == 0)
        return;
    bool in_field = !scene->page && rect_holds(field_mapping(desk).area, press.x, press.y);
    if (press.key == PRESS_CLICK) {
        bool on_timeline = !scene->page && rect_holds(desk->panes.timeline, press.x, press.y);
        desk->drag = on_timeline                                    ? DRAG_TIME
                     : in_field && scene->tools.context == IN_PAINT ? DRAG_BRUSH
                                                                    : DRAG_NOTHING;
    }
    if (press.key >= PRESS_WHEEL_UP)
        roll(desk, press);
    else if (desk->drag == DRAG_TIME)
        scrub_to(desk, press);
    else if (in_field && (press.key == PRESS_CLICK || desk->drag == DRAG_BRUSH))
        use_at(desk, press);
    else if (press.key == PRESS_CLICK)
        controls_act(desk, (Wish){scene->page ? ACTION_CLOSE : ACTION_STATISTICS});
}
