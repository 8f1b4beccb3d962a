/* A picture of a world, sampled where its state lives. */
#pragma once

#include "core/eye.h"
#include "core/mark.h"

typedef enum {
    VIEW_MARKS,  /* a Mark for each sample; on a grid, a sample is one cell */
    VIEW_CROWDS, /* a Crowd of each species for each sample */
    VIEW_SPREAD  /* a count for each level of the lens, over the whole world */
} ViewKind;

/* Lengths are in the world's own units, and y runs down the screen. */
typedef struct {
    uint32_t columns, rows; /* of samples */
    double left, top;
    double step_x, step_y; /* the size of one */
    uint32_t lens;         /* 0 colours by species; n, by row n - 1 of the world's lenses */
    ViewKind kind;
    float low, high; /* the ends of the lens's scale */
    uint32_t tick;   /* the low bits of the present one */
    uint32_t glow;   /* for how many ticks an event still shows */
    Eye eye;
    uint32_t grain; /* how the viewer means to draw it */
} View;

/* The words of one species in one sample of VIEW_CROWDS. */
enum { CROWD_COUNT, CROWD_TINTS, CROWD_WORDS };

static inline size_t view_samples(const View *view)
{
    return (size_t)view->columns * view->rows;
}

/* How many 32-bit words a back end fills in. */
static inline size_t view_words(const View *view)
{
    if (view->kind == VIEW_SPREAD)
        return LENS_LEVELS;
    return view_samples(view) * (view->kind == VIEW_CROWDS ? MAX_SPECIES * CROWD_WORDS : 1);
}

/* The mark, in the colour that the lens gives this value of its trait. */
RULE Mark view_through_lens(const View *view, Mark mark, float value)
{
    float span = view->high - view->low;
    float level = span > 0 ? (value - view->low) / span * (float)LENS_LEVELS : 0;
    return mark_at_level(mark, (uint32_t)CLAMP(level, 0, (float)(LENS_LEVELS - 1)));
}

/* Shows `count` agents that look alike in one sample. */
RULE void view_add(const View *view, uint32_t *words, size_t sample, Mark mark, uint32_t count)
{
    if (view->kind == VIEW_MARKS) {
        shared_max32(&words[sample], mark);
    } else if (view->kind == VIEW_CROWDS) {
        uint32_t *crowd = words + (sample * MAX_SPECIES + mark_species(mark)) * CROWD_WORDS;
        shared_add32(&crowd[CROWD_COUNT], count);
        if (mark_has_level(mark))
            shared_add32(&crowd[CROWD_TINTS], count * (mark_level(mark) + 1));
    } else if (mark_has_level(mark)) {
        shared_add32(&words[mark_level(mark)], count);
    }
}

/* Shows an agent at a point, if that is in view. */
RULE void view_plot(const View *view, uint32_t *words, double x, double y, Mark mark)
{
    double column = (x - view->left) / view->step_x;
    double row = (y - view->top) / view->step_y;
    if (view->kind == VIEW_SPREAD)
        view_add(view, words, 0, mark, 1);
    else if (column >= 0 && column < view->columns && row >= 0 && row < view->rows)
        view_add(view, words, (uint32_t)row * view->columns + (uint32_t)column, mark, 1);
}

/* A block of a grid's cells. */
typedef struct {
    uint32_t left, right, top, bottom; /* right and bottom are one past the last */
} Patch;

RULE uint32_t patch_edge(double at, uint32_t cells)
{
    return (uint32_t)CLAMP(at, 0.0, (double)cells);
}

/* The cells that a sample covers. Between them, the samples cover each cell in view once. */
RULE Patch view_patch(const View *view, size_t sample, uint32_t width, uint32_t height)
{
    size_t row = sample / view->columns;
    double x = view->left + (double)(sample % view->columns) * view->step_x;
    double y = view->top + (double)row * view->step_y;
    Patch patch = {patch_edge(x, width), patch_edge(x + view->step_x, width), patch_edge(y, height),
                   patch_edge(y + view->step_y, height)};
    return patch;
}

/* Turns the words of VIEW_CROWDS into a mark for each sample: its commonest species, the brighter
 * the more there are. Returns the count that the brightest shade stands for. */
C_LINKAGE uint32_t view_mark_crowds(const View *view, const uint32_t *words, Mark *marks);

/* Puts a point in the middle of the view, or as near as the world's edges let it be. It moves by
 * whole samples, so that the picture does not shimmer. */
C_LINKAGE void view_centre(View *view, double x, double y, double width, double height);

/* Whether two views sample alike, apart from where and how many. */
C_LINKAGE bool view_only_pans(const View *a, const View *b);
