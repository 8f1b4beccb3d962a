/* Turns keys and mouse events into changes to the scene and commands to the server. */
#pragma once

#include "tui/panes/layout.h"
#include "tui/state/scene.h"
#include "tui/state/server_link.h"

typedef struct {
    Scene scene;
    ServerLink link;
    Panes panes;   /* as last drawn */
    uint64_t seed; /* for the next restart */
    size_t chosen_before_search;
    enum { DRAG_NOTHING, DRAG_BRUSH, DRAG_TIME } drag;
} Controls;

/* Handles a key or mouse event and returns its action. The caller carries out the actions that
 * leave the viewer: quit, menu and background. */
Action controls_handle_press(Controls *controls, KeyPress press);

/* These functions are private to tui/input. */
void controls_act(Controls *controls, KeyAction key_action);
void controls_handle_mouse(Controls *controls, KeyPress press);
void controls_move_camera(Scene *scene, KeyAction key_action);
void controls_handle_tool(Controls *controls, KeyAction key_action);
void controls_handle_twins(Controls *controls, Action action);
void controls_close_tool(Controls *controls);
void controls_change_run(Controls *controls, KeyAction key_action);
void controls_accept_prompt(Controls *controls);

/* Returns true if the user may change the run. In a read-only view, also sets a notice. */
bool controls_may_change_run(Controls *controls);
