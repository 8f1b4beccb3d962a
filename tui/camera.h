/* Which part of the world is in view. */
#pragma once

#include "tui/canvas.h"

typedef struct {
    bool is_grid;
    double width, height; /* of the world */
    double x, y;          /* the middle of the view */
    double scope;         /* the height in view, until the user zooms */
    double row;           /* world units to one row of characters; 0 goes by `scope` */
} Camera;

Camera camera_open(const World *world, const Plan *plan);

/* Each takes the field pane, for its size. */
void camera_zoom(Camera *camera, Rect field, double factor);
void camera_pan(Camera *camera, Rect field, int right, int down);

/* The view is smaller than the pane where the world does not fill it. */
View camera_view(const Camera *camera, Rect field);

/* Whether a view shows less than the whole world. */
bool camera_is_close(const Camera *camera, const View *view);
