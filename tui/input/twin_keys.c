/* The keys that make, switch and close twins, and that turn their difference into a sweep. */
#include "tui/input/dispatch.h"

void controls_handle_twins(Controls *controls, Action action)
{
    Scene *scene = &controls->scene;
    if (scene->role != ROLE_OWNER) {
        error_input(&scene->notice, "A job cannot have a twin (open its run.ini instead).");
    } else if (action == ACTION_FORK && scene->has_twins) {
        error_input(&scene->notice,
                    "There are twins already: tab switches, and X closes the other.");
    } else if (action == ACTION_FORK) {
        scene_fork(scene);
        server_link_send(&controls->link, (Command){.type = COMMAND_FORK});
        error_input(&scene->notice, "Sliders and tools now act on twin %c. Tab switches.",
                    'A' + scene->active);
    } else if (!scene->has_twins) {
        error_input(&scene->notice, "There is only one run: V forks it into twins.");
    } else if (action == ACTION_SWITCH_TWIN) {
        scene_switch_twin(scene);
        scene->tools.follow = false;
        server_link_send(&controls->link, (Command){.type = COMMAND_SWITCH_TWIN});
    } else if (action == ACTION_KEEP_TWIN) {
        scene_keep_twin(scene);
        server_link_send(&controls->link, (Command){.type = COMMAND_KEEP_TWIN});
    } else {
        server_link_send(&controls->link, (Command){.type = COMMAND_SWEEP_TWINS});
    }
}
