/* Which part of the world is in view, from where, and in what grain. */
#pragma once

#include "tui/draw/canvas.h"

/* How samples become characters. It travels in the View. */
enum { GRAIN_CHARACTER, GRAIN_WIDE, GRAIN_HALF_BLOCK, GRAIN_BRAILLE };

typedef enum { LOOKS_BY_ZOOM, LOOKS_CHARACTERS, LOOKS_DOTS, LOOKS_DENSITY, LOOKS } DrawStyle;

typedef enum { FROM_TOP, FROM_FRONT, FROM_SIDE, IN_ORBIT, ANGLES } Angle;

typedef struct {
    bool is_grid;
    double width, height, agents; /* of the world */
    double scope;                 /* the world's, until the user zooms */

    double x, y; /* the middle of the view */
    double row;  /* world units to one row of characters; 0 goes by `scope` */
    DrawStyle looks;
    Angle angle;
    double yaw, pitch; /* of the orbit, in radians */
    bool turning;      /* by itself */

    /* What it draws on. */
    Rect pane;
    bool unicode;
    int colours;
} Camera;

Camera camera_open(const World *world, const WorldPlan *plan);

void camera_zoom(Camera *camera, double factor);
void camera_pan(Camera *camera, int right, int down);
void camera_orbit(Camera *camera, double yaw, double pitch);

/* World units to one row of characters, which is two columns. */
double camera_row(const Camera *camera);

/* The view is smaller than the pane where the world does not fill it. */
View camera_view(const Camera *camera);

/* Whether a view shows less than the whole world. */
bool camera_is_close(const Camera *camera, const View *view);

/* A view as it lies on the screen. */
typedef struct {
    Rect area;
    double left, top;
    double row; /* as camera_row */
} ScreenMapping;

ScreenMapping mapping_of(const View *view, Rect pane);

/* In characters, from the corner of the area. */
double mapping_column(const ScreenMapping *mapping, double x);
double mapping_row(const ScreenMapping *mapping, double y);

/* The point in the middle of a character of the screen. */
Position mapping_point(const ScreenMapping *mapping, int x, int y);
