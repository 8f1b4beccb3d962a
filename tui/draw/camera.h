/* The camera: which part of the world is shown, from which angle, and in which glyphs. */
#pragma once

#include "tui/draw/canvas.h"

/* How samples become characters. A frame carries the mode back in View.glyph_mode. */
enum { GLYPH_MODE_CHARACTER, GLYPH_MODE_WIDE, GLYPH_MODE_HALF_BLOCK, GLYPH_MODE_BRAILLE };

typedef enum { DRAW_BY_ZOOM, DRAW_CHARACTERS, DRAW_DOTS, DRAW_DENSITY, DRAW_STYLES } DrawStyle;

typedef enum { FROM_TOP, FROM_FRONT, FROM_SIDE, IN_ORBIT, ANGLES } Angle;

typedef struct {
    bool is_grid;
    double width, height, agents; /* of the world */
    double default_zoom; /* World.default_zoom, which sets the zoom until the user changes it */

    double x, y;       /* the middle of the view */
    double row_height; /* world units per text row; 0 for the default, HUGE_VAL to fit */
    DrawStyle style;
    Angle angle;
    double yaw, pitch; /* of the orbit, in radians */
    bool auto_orbit;   /* the orbit advances with each frame */

    /* The pane that shows the world, and what the terminal can display. */
    Rect pane;
    bool unicode;
    int colours;
} Camera;

Camera camera_open(const World *world, const WorldPlan *plan);

void camera_zoom(Camera *camera, double factor);
void camera_pan(Camera *camera, int right, int down);
void camera_orbit(Camera *camera, double yaw, double pitch);

/* Returns the zoom, in world units per row of characters. A row is as long as two columns. */
double camera_row_height(const Camera *camera);

Projection camera_projection(const Camera *camera);

/* Sets the projected ends of one edge of a cubic world. */
enum { CUBE_EDGES = 12 };
void camera_cube_edge(const Projection *projection, int edge, Position ends[2]);

/* The view is smaller than the pane where the world does not fill it. */
View camera_view(const Camera *camera);

/* Returns true if the view shows less than the whole world. */
bool camera_is_zoomed_in(const Camera *camera, const View *view);

/* Converts between the coordinates of a view and positions on the screen. */
typedef struct {
    Rect area;
    double left, top;
    double row_height; /* world units per row of characters */
} ScreenMapping;

ScreenMapping mapping_of(const View *view, Rect pane);

/* These return a distance in characters from the top left corner of the mapping's area. */
double mapping_column(const ScreenMapping *mapping, double x);
double mapping_row(const ScreenMapping *mapping, double y);

/* Returns the view coordinates of the centre of the screen character at (x, y). */
Position mapping_point(const ScreenMapping *mapping, int x, int y);
