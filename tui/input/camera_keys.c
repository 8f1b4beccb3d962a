/* The keys that move the camera. */
#include "tui/input/dispatch.h"

#define ORBIT_STEP (M_PI / 16)

/* Pans the view, and moves the cursor by the same distance. */
static void pan(Scene *scene, KeyAction key_action)
{
    View before = camera_view(&scene->camera);
    camera_pan(&scene->camera, key_action.x, key_action.y);
    View after = camera_view(&scene->camera);
    scene->tools.x += after.left - before.left;
    scene->tools.y += after.top - before.top;
    scene->tools.follow = false;
}

static void change_angle(Scene *scene, KeyAction key_action)
{
    Camera *camera = &scene->camera;
    if (scene->preset->world->shape != SHAPE_CUBE) {
        error_input(&scene->notice, "This world is flat.");
    } else if (scene->tools.context == IN_PAINT) {
        error_input(&scene->notice, "Painting is done from the top.");
    } else {
        camera->auto_orbit = key_action.action == ACTION_ANGLE;
        camera->angle = camera->auto_orbit ? (camera->angle + 1) % ANGLES : IN_ORBIT;
        camera_orbit(camera, key_action.x * ORBIT_STEP, key_action.y * ORBIT_STEP);
    }
}

void controls_move_camera(Scene *scene, KeyAction key_action)
{
    static const char *const names[] = {"to suit the zoom", "as characters", "as dots",
                                        "as densities"};
    Camera *camera = &scene->camera;
    if (key_action.action == ACTION_ZOOM && scene->tools.context != IN_WORLD &&
        !scene->tools.follow) {
        camera->x = scene->tools.x;
        camera->y = scene->tools.y;
    }
    if (key_action.action == ACTION_ZOOM)
        camera_zoom(camera, key_action.x > 0 ? 2 : 0.5);
    else if (key_action.action == ACTION_PAN)
        pan(scene, key_action);
    else if (key_action.action == ACTION_FIT)
        camera->row_height = HUGE_VAL;
    else if (key_action.action != ACTION_DRAW_STYLE)
        change_angle(scene, key_action);
    else if (camera->is_grid)
        error_input(&scene->notice, "The zoom sets how a grid is drawn: press z or x.");
    else
        error_input(&scene->notice, "Agents are drawn %s.",
                    names[camera->style = (camera->style + 1) % DRAW_STYLES]);
}
