/* Views: pictures of a world, sampled on the back end that holds its state. */
#pragma once

#include "core/projection.h"
#include "core/sprite.h"
#include "core/value_type.h"

typedef enum {
    VIEW_SPRITES,  /* a Sprite for each sample; on a grid, a sample is one cell */
    VIEW_DENSITY,  /* DENSITY_WORDS words for each species in each sample */
    VIEW_HISTOGRAM /* a count for each level of the trait, over the whole world */
} ViewKind;

/* Where a drawing rule finds the trait that a view colours by. */
typedef struct {
    size_t kind;        /* of the agents that have the trait */
    const char *values; /* the first agent's, on the back end; NULL for a computed trait */
    size_t stride;
    ValueType type;
    bool by_id;
    int part; /* says which computed trait it is */
} TraitSource;

typedef enum { BY_NO_ANCESTRY, BY_FOUNDER, BY_STRAIN } AncestryColours;

/* Lengths are in the world's own units, and y runs down the screen. */
typedef struct {
    uint32_t columns, rows; /* of samples */
    double left, top;
    double step_x, step_y; /* the size of a sample */
    uint32_t trait;        /* 0 colours by species, and n by world_trait(n - 1) */
    ViewKind kind;
    float low, high;      /* the ends of the trait's colour scale */
    uint32_t tick;        /* the low bits of the current tick */
    uint32_t event_ticks; /* for how many ticks an event still shows */
    Projection projection;
    uint32_t glyph_mode;     /* how the viewer will draw the samples */
    AncestryColours colours; /* these are added on the host, to a view with no trait */
    TraitSource source;      /* sim_sample sets this in its own copy */
} View;

/* The words of one species in one sample of VIEW_DENSITY. */
enum { DENSITY_COUNT, DENSITY_LEVEL_SUM, DENSITY_WORDS };

static inline size_t view_samples(const View *view)
{
    return (size_t)view->columns * view->rows;
}

/* How many 32-bit words a back end fills in. */
static inline size_t view_words(const View *view)
{
    if (view->kind == VIEW_HISTOGRAM)
        return TRAIT_LEVELS;
    return view_samples(view) * (view->kind == VIEW_DENSITY ? MAX_SPECIES * DENSITY_WORDS : 1);
}

/* Returns the sprite with the colour level for this value of the view's trait. */
RULE Sprite view_colour_by_trait(const View *view, Sprite sprite, float value)
{
    float span = view->high - view->low;
    float level = span > 0 ? (value - view->low) / span * (float)TRAIT_LEVELS : 0;
    return sprite_at_level(sprite, (uint32_t)CLAMP(level, 0, (float)(TRAIT_LEVELS - 1)));
}

/* The agent's value of a trait that is stored. */
RULE float view_stored_trait(const View *view, size_t row, size_t id)
{
    const TraitSource *source = &view->source;
    return (float)value_load(source->type,
                             source->values + (source->by_id ? id : row) * source->stride);
}

/* Adds `count` agents with the same sprite to one sample. */
RULE void view_add(const View *view, uint32_t *words, size_t sample, Sprite sprite, uint32_t count)
{
    if (view->kind == VIEW_SPRITES) {
        shared_max32(&words[sample], sprite);
    } else if (view->kind == VIEW_DENSITY) {
        uint32_t *density = words + (sample * MAX_SPECIES + sprite_species(sprite)) * DENSITY_WORDS;
        shared_add32(&density[DENSITY_COUNT], count);
        if (sprite_has_level(sprite))
            shared_add32(&density[DENSITY_LEVEL_SUM], count * (sprite_level(sprite) + 1));
    } else if (sprite_has_level(sprite)) {
        shared_add32(&words[sprite_level(sprite)], count);
    }
}

/* Adds an agent at a point, if the point is in view. */
RULE void view_plot(const View *view, uint32_t *words, double x, double y, Sprite sprite)
{
    double column = (x - view->left) / view->step_x;
    double row = (y - view->top) / view->step_y;
    if (view->kind == VIEW_HISTOGRAM)
        view_add(view, words, 0, sprite, 1);
    else if (column >= 0 && column < view->columns && row >= 0 && row < view->rows)
        view_add(view, words, (uint32_t)row * view->columns + (uint32_t)column, sprite, 1);
}

/* A block of a grid's cells. */
typedef struct {
    uint32_t left, right, top, bottom; /* right and bottom are one past the last */
} CellRect;

RULE uint32_t clamp_to_grid(double at, uint32_t cells)
{
    return (uint32_t)CLAMP(at, 0.0, (double)cells);
}

/* The cells that a disc may cover. */
RULE CellRect cells_around(double x, double y, double radius, uint32_t width, uint32_t height)
{
    return LITERAL(CellRect, clamp_to_grid(x - radius, width), clamp_to_grid(x + radius + 1, width),
                   clamp_to_grid(y - radius, height), clamp_to_grid(y + radius + 1, height));
}

/* The cells that a sample covers. Between them, the samples cover each cell in view once. */
RULE CellRect view_sample_cells(const View *view, size_t sample, uint32_t width, uint32_t height)
{
    size_t row = sample / view->columns;
    double x = view->left + (double)(sample % view->columns) * view->step_x;
    double y = view->top + (double)row * view->step_y;
    return LITERAL(CellRect, clamp_to_grid(x, width), clamp_to_grid(x + view->step_x, width),
                   clamp_to_grid(y, height), clamp_to_grid(y + view->step_y, height));
}

/* Turns the words of VIEW_DENSITY into a sprite for each sample, which shows its commonest species
 * and is brighter for a higher count. Returns the count that the brightest shade stands for. */
uint32_t view_density_sprites(const View *view, const uint32_t *words, Sprite *sprites);

/* Puts a point in the middle of the view, or as near as the world's edges let it be. It moves by
 * whole samples, so that the picture does not shimmer. */
void view_centre(View *view, double x, double y, double width, double height);

/* Whether two views have the same kind, sample size, glyph mode and camera direction. */
bool view_only_pans(const View *a, const View *b);
