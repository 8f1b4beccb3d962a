/* Turns keys and clicks into changes of the scene, and into commands. */
#pragma once

#include "tui/remote.h"
#include "tui/scene.h"

typedef struct {
    Scene scene;
    Remote remote;
    Panes panes;   /* as last drawn */
    uint64_t seed; /* for the next restart */
    enum { DRAG_NOTHING, DRAG_BRUSH, DRAG_TIME } drag;
} Desk;

/* Returns the action, which is the caller's to carry out if it leaves the world. */
Action controls_press(Desk *desk, Press press);

/* For the files that share this work. */
void controls_act(Desk *desk, Wish wish);
void controls_point(Desk *desk, Press press);
void controls_move_camera(Scene *scene, Wish wish);
void controls_handle_tool(Desk *desk, Wish wish);
void controls_put_tool_away(Desk *desk);
void controls_steer(Desk *desk, Wish wish);
void controls_accept_prompt(Desk *desk);

/* If the user may not change the run, says why. */
bool controls_may_steer(Desk *desk);
