/* The cursor and its two tools: the inspector and the brush. */
#pragma once

#include "server/messages.h"
#include "tui/draw/camera.h"
#include "tui/state/key_bindings.h"

typedef struct {
    KeyContext context; /* IN_WORLD if no tool is active */
    double x, y;        /* the cursor, in the plane of the view */
    bool follow;
    bool has_copy; /* an agent has been inspected, so there is one more brush, which copies it */
    int brush;
    int size; /* the brush's radius, in cursor steps */
} Tools;

/* Moves the cursor to a point, clamped to the world. The camera pans to keep it in view. */
void tools_aim(Tools *tools, Camera *camera, double x, double y);
void tools_move(Tools *tools, Camera *camera, int right, int down);

/* Returns the brush's radius in world units. */
double tools_radius(const Tools *tools, const Camera *camera);

/* Returns the command that applies the active tool at the cursor. */
Command tools_command(const Tools *tools, const Camera *camera);
