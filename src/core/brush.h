/* Brush strokes, and helpers for the worlds that apply them on the host. */
#pragma once

#include "base/error.h"
#include "core/random.h"
#include "core/view.h"

/* Paints a disc with one of the world's brushes. On a grid, cell (0, 0) is the top left. */
typedef struct {
    int brush;
    double x, y, radius;
    uint32_t serial; /* the strokes before it in its tick; set when it is applied */
} Stroke;

/* The most agents that one stroke puts in a world that is not a grid. */
enum { MAX_AGENTS_PER_STROKE = 256 };

/* A stroke that is being applied. Brushes work on host arrays, and may not use the scratch ones. */
typedef struct {
    const void *state; /* the world's struct */
    Tick tick;         /* the next to run */
    const Stroke *stroke;
} Painter;

enum { MAX_BRUSHES = 16 };

/* A world has either `paint_cell`, for a grid, or a function for each brush. They return false if
 * they changed nothing. */
typedef struct {
    const char *names[MAX_BRUSHES + 1]; /* at least one, and then NULL */
    bool (*paint[MAX_BRUSHES])(const Painter *painter);
    bool (*paint_cell)(const Painter *painter, uint32_t x, uint32_t y);
} Brushes;

bool brushes_apply(const Brushes *brushes, const Painter *painter, double width, double height);

RandomDraw painter_draw(const Painter *painter, uint32_t purpose, uint32_t id);

bool stroke_is_inside(const Stroke *stroke, double width, double height, Error *error);

bool stroke_covers(const Stroke *stroke, double x, double y);

/* How many agents a stroke adds: one, plus one for each square of side `spacing` in the disc. */
uint32_t stroke_count(const Stroke *stroke, double spacing);

/* A point drawn uniformly from the disc, with a z of -radius to radius. */
Position stroke_random_point(const Stroke *stroke, RandomDraw draw);

/* Returns a cutoff such that exactly the `count` lowest-ranked rows are below it. Ranks must be
 * unique. A world with a fixed number of agents uses this to choose which ones a stroke moves. */
uint64_t stroke_cutoff(uint64_t (*rank)(const Painter *painter, size_t row), const Painter *painter,
                       size_t rows, size_t count);
