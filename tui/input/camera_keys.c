/* The keys that move the camera. */
#include "tui/input/dispatch.h"

#define ORBIT_STEP (M_PI / 16)

/* The cursor goes along. */
static void pan(Scene *scene, KeyAction key_action)
{
    View before = camera_view(&scene->camera);
    camera_pan(&scene->camera, key_action.x, key_action.y);
    View after = camera_view(&scene->camera);
    scene->tools.x += after.left - before.left;
    scene->tools.y += after.top - before.top;
    scene->tools.follow = false;
}

static void turn(Scene *scene, KeyAction key_action)
{
    Camera *camera = &scene->camera;
    if (scene->preset->world->shape != SHAPE_CUBE) {
        error_input(&scene->notice, "This world is flat.");
    } else if (scene->tools.context == IN_PAINT) {
        error_input(&scene->notice, "Painting is done from the top.");
    } else {
        camera->turning = key_action.action == ACTION_ANGLE;
        camera->angle = camera->turning ? (camera->angle + 1) % ANGLES : IN_ORBIT;
        camera_orbit(camera, key_action.x * ORBIT_STEP, key_action.y * ORBIT_STEP);
    }
}

void controls_move_camera(Scene *scene, KeyAction key_action)
{
    static const char *const looks[] = {"as the zoom suits", "as characters", "as dots",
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
        camera->row = HUGE_VAL;
    else if (key_action.action != ACTION_LOOKS)
        turn(scene, key_action);
    else if (camera->is_grid)
        error_input(&scene->notice, "A grid is drawn as its zoom suits: z and x change that.");
    else
        error_input(&scene->notice, "Agents are drawn %s.",
                    looks[camera->looks = (camera->looks + 1) % LOOKS]);
}
