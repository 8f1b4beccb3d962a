/* Turns keys and clicks into changes of the scene, and into commands. */
#pragma once

#include "tui/panes/layout.h"
#include "tui/state/scene.h"
#include "tui/state/server_link.h"

typedef struct {
    Scene scene;
    ServerLink server_connection;
    Panes panes;   /* as last drawn */
    uint64_t seed; /* for the next restart */
    enum { DRAG_NOTHING, DRAG_BRUSH, DRAG_TIME } drag;
} Controls;

/* Returns the action, which is the caller's to carry out if it leaves the world. */
Action controls_press(Controls *controls, KeyPress press);

/* For the files that share this work. */
void controls_act(Controls *controls, KeyAction key_action);
void controls_point(Controls *controls, KeyPress press);
void controls_move_camera(Scene *scene, KeyAction key_action);
void controls_handle_tool(Controls *controls, KeyAction key_action);
void controls_put_tool_away(Controls *controls);
void controls_steer(Controls *controls, KeyAction key_action);
void controls_accept_prompt(Controls *controls);

/* If the user may not change the run, says why. */
bool controls_may_steer(Controls *controls);
