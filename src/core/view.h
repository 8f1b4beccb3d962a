/* A picture of a world, sampled where its state lives, and the strokes that paint on one. */
#pragma once

#include "core/portable.h"

#include <math.h>

/* Lengths are in the world's own units, and y runs down the screen. */
typedef struct {
    uint32_t columns, rows;
    double left, top;
    double step_x, step_y; /* the size of one character */
    uint32_t lens;         /* 0 colours by species; n, by row n - 1 of the world's lenses */
} View;

typedef enum {
    HUE_TEXT,
    HUE_RED,
    HUE_YELLOW,
    HUE_GREEN,
    HUE_CYAN,
    HUE_BLUE,
    HUE_MAGENTA,
    HUE_COUNT
} Hue;

/* A species, a shade and one of the species' glyphs; 0 where there is nothing. Of two marks for
 * one character the greater shows: the later species, then the brighter. */
typedef uint32_t Mark;

enum { BRIGHTEST = 255 };

RULE Mark mark_of(uint32_t species, uint32_t shade, uint32_t glyph)
{
    return (species + 1) << 24 | shade << 16 | glyph;
}

/* The same mark in another hue than its species has. */
RULE Mark mark_tinted(Mark mark, Hue hue)
{
    return mark | ((uint32_t)hue + 1) << 8;
}

/* A lens's colours run from blue through cyan, green and yellow to red. */
enum { LENS_HUES = HUE_BLUE - HUE_RED + 1 };

RULE Hue lens_hue(float value, float low, float high)
{
    float step = high > low ? (value - low) / (high - low) * (float)LENS_HUES : 0;
    return (Hue)(HUE_BLUE - (int)CLAMP(step, 0, (float)(LENS_HUES - 1)));
}

static inline Hue mark_hue(Mark mark, Hue of_species)
{
    uint32_t tint = mark >> 8 & 0xff;
    return tint ? (Hue)(tint - 1) : of_species;
}

static inline uint32_t mark_species(Mark mark)
{
    return (mark >> 24) - 1;
}

static inline uint32_t mark_shade(Mark mark)
{
    return mark >> 16 & 0xff;
}

static inline uint32_t mark_glyph(Mark mark)
{
    return mark & 0xff;
}

/* Marks the character that holds a point, if it is in view. */
RULE void view_plot(const View *view, Mark *marks, double x, double y, Mark mark)
{
    double column = (x - view->left) / view->step_x;
    double row = (y - view->top) / view->step_y;
    if (column >= 0 && column < view->columns && row >= 0 && row < view->rows)
        shared_max32(&marks[(uint32_t)row * view->columns + (uint32_t)column], mark);
}

/* The cells of a grid that one character covers: at least one, unless it is off the grid. */
typedef struct {
    uint32_t left, right, top, bottom; /* right and bottom are one past the last */
} Patch;

RULE uint32_t view_edge(double at, uint32_t cells)
{
    return (uint32_t)CLAMP(at, 0.0, (double)cells);
}

RULE Patch view_patch(const View *view, size_t character, uint32_t width, uint32_t height)
{
    size_t row = character / view->columns;
    double x = view->left + (double)(character % view->columns) * view->step_x;
    double y = view->top + (double)row * view->step_y;
    Patch patch = {view_edge(x, width), view_edge(x + MAX(view->step_x, 1.0), width),
                   view_edge(y, height), view_edge(y + MAX(view->step_y, 1.0), height)};
    return patch;
}

/* Paints a disc with one of the world's brushes. On a grid, cell (0, 0) is the top left. */
typedef struct {
    int brush;
    double x, y, radius;
} Stroke;

RULE bool stroke_covers(const Stroke *stroke, double x, double y)
{
    double dx = x - stroke->x;
    double dy = y - stroke->y;
    return dx * dx + dy * dy <= stroke->radius * stroke->radius;
}

/* The cells of a grid that a stroke may cover. */
RULE Patch stroke_patch(const Stroke *stroke, uint32_t width, uint32_t height)
{
    Patch patch = {view_edge(stroke->x - stroke->radius, width),
                   view_edge(stroke->x + stroke->radius + 1, width),
                   view_edge(stroke->y - stroke->radius, height),
                   view_edge(stroke->y + stroke->radius + 1, height)};
    return patch;
}
