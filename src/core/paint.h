/* A stroke of paint. Worlds apply them on the host. */
#pragma once

#include "base/error.h"
#include "core/random.h"
#include "core/view.h"

/* Paints a disc with one of the world's brushes. On a grid, cell (0, 0) is the top left. */
typedef struct {
    int brush;
    double x, y, radius;
    uint32_t serial; /* how many came before it in its tick; set as it is applied */
} Stroke;

/* The most agents that one stroke puts in a world that is not a grid. */
enum { MAX_AGENTS_PER_STROKE = 256 };

C_LINKAGE bool stroke_is_inside(const Stroke *stroke, double width, double height, Error *error);

C_LINKAGE bool stroke_covers(const Stroke *stroke, double x, double y);

/* One agent, and one more for each square of side `spacing` in the disc. */
C_LINKAGE uint32_t stroke_count(const Stroke *stroke, double spacing);

/* A point drawn evenly from the disc, with a z of -radius to radius. */
C_LINKAGE Position stroke_random_point(const Stroke *stroke, RandomDraw draw);

/* A world with a fixed number of something places it by moving some: those whose `rank` is below
 * what this returns, which are the `count` lowest. No two rows may have one rank. */
C_LINKAGE uint64_t stroke_cutoff(uint64_t (*rank)(const void *context, size_t row),
                                 const void *context, size_t rows, size_t count);
