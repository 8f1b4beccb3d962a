/* The cursor, and what it does: inspect or paint. */
#pragma once

#include "server/messages.h"
#include "tui/draw/camera.h"
#include "tui/state/key_bindings.h"

typedef struct {
    KeyContext context; /* IN_WORLD if no tool is in hand */
    double x, y;        /* the cursor, in the plane of the view */
    bool follow;
    int brush;
    int size; /* of the brush, in steps of the cursor */
} Tools;

/* Puts the cursor at a point, or as near as it can be. The view pans to keep it in sight. */
void tools_aim(Tools *tools, Camera *camera, double x, double y);
void tools_move(Tools *tools, Camera *camera, int right, int down);

/* In world units. */
double tools_radius(const Tools *tools, const Camera *camera);

/* What the tool in hand does at the cursor. */
Command tools_command(const Tools *tools, const Camera *camera);
