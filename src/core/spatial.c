#include "core/spatial.h"

/* Below this many agents, one strip of them all is read faster than the bins are worked out. */
enum { FEW_AGENTS = 64 };

static size_t most_bins(size_t agents)
{
    return MAX(agents, 1);
}

size_t spatial_bin_rows(size_t agents)
{
    return most_bins(agents) + 1;
}

SpatialShape spatial_shape(size_t agents, double reach, int dimensions, Boundary boundary)
{
    SpatialShape shape = {1, 1, 1, boundary};
    if (agents <= FEW_AGENTS)
        return shape;

    /* Each row of bins costs a strip, so rows are wide: at least the side of a box that holds
     * eight agents. Bins along a row cost nothing to search, so they take what room is left. */
    double width = fmax(0.6 * reach, pow(8 / (double)agents, 1.0 / dimensions));
    shape.ny = (uint32_t)fmax(1, round(1 / width));
    shape.nz = dimensions == 3 ? shape.ny : 1;
    shape.nx = (uint32_t)MIN(8 * (size_t)shape.ny, most_bins(agents) / shape.ny / shape.nz);
    return shape;
}

/* A strip costs about this many steps besides its own: to find it, and for the lanes idle at its
 * end. */
#define STEPS_PER_STRIP 1

SpatialShape spatial_shape_for_vectors(size_t agents, double reach, int lanes)
{
    SpatialShape best = {1, 1, 1, SPACE_TORUS};
    double least = HUGE_VAL;
    for (size_t rows = 2; rows / 2 * ((rows + 1) / 2) <= agents; rows++) {
        SpatialShape shape = {1, (uint32_t)(rows + 1) / 2, (uint32_t)rows / 2, SPACE_TORUS};
        double in_row = (double)agents / shape.ny / shape.nz;
        shape.nx = (uint32_t)fmin(in_row, 8 / reach + 1);
        double length = fmin(2 * reach + 1.0 / shape.nx, 1);
        double strips =
            fmin(2 * reach * shape.ny + 1, shape.ny) * fmin(2 * reach * shape.nz + 1, shape.nz);
        double steps = strips * (in_row * length / lanes + STEPS_PER_STRIP * (1 + length));
        if (steps < least) {
            least = steps;
            best = shape;
        }
    }
    return best;
}
