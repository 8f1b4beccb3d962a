#include "core/spatial_hash.h"

/* Up to this many agents, scanning them all is faster than working out which bins to read. */
enum { FEW_AGENTS = 64 };

static size_t max_bins(size_t agents)
{
    return MAX(agents, 1);
}

size_t spatial_bin_rows(size_t agents)
{
    return max_bins(agents) + 1;
}

SpatialShape spatial_shape(size_t agents, double reach, int dimensions, Boundary boundary)
{
    SpatialShape shape = {1, 1, 1, boundary};
    if (agents <= FEW_AGENTS)
        return shape;

    /* A search reads one slot range for each row of bins, so rows are wide: at least the side of a
     * box that holds eight agents. More bins along a row cost a search nothing, so x gets the bins
     * that are left. */
    double width = fmax(0.6 * reach, pow(8 / (double)agents, 1.0 / dimensions));
    shape.ny = (uint32_t)fmax(1, round(1 / width));
    shape.nz = dimensions == 3 ? shape.ny : 1;
    shape.nx = (uint32_t)MIN(8 * (size_t)shape.ny, max_bins(agents) / shape.ny / shape.nz);
    return shape;
}

/* Rows a little wider than a cube that holds one group give fewer and fuller slot ranges. If that
 * width is far beyond the reach, a group is too spread out to share one search. */
SpatialShape spatial_shape_for_groups(size_t agents, double reach, int group)
{
    uint32_t rows = (uint32_t)fmax(1, round(0.8 * cbrt((double)agents / group)));
    if (rows > 8 && rows * reach < 0.25)
        return spatial_shape(agents, reach, 3, SPACE_TORUS);
    return (SpatialShape){(uint32_t)MAX(agents / rows / rows / 5, 1), rows, rows, SPACE_TORUS};
}
