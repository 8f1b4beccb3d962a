/* The spatial hash: a counting sort of agents into bins, and the search for those near a point.
 *
 * Bins are short along x and are numbered along it, so the agents near a point lie in a few
 * contiguous ranges of the sorted arrays. The order within a bin is arbitrary. The shape affects
 * only speed: a search of any reach yields every agent within it exactly once, with some others.
 *
 * A world sorts in three steps: a phase sets bin[i] for each agent, the back end counts them, and a
 * phase copies each agent to spatial_slot(hash, i) of the world's own sorted arrays. */
#pragma once

#include "core/maths.h"
#include "core/state.h"

/* Each coordinate is a fraction of the side, in units of 2^-32. On a torus that wraps for free,
 * and a signed difference is the shortest way round. A flat world leaves z at 0. */
typedef struct {
    uint32_t x, y, z;
} Point;

typedef uint32_t Boundary;
enum { SPACE_WALLED, SPACE_TORUS };

typedef struct {
    uint32_t nx, ny, nz; /* bins along each axis */
    Boundary boundary;
} SpatialShape;

/* The bin of a row that holds no agent. It is not counted, and gets no slot. */
#define NO_BIN UINT32_MAX

typedef struct {
    SpatialShape shape;
    uint32_t *bin;   /* of each agent; spatial_bins() for an inactive one, which no search finds */
    uint32_t *rank;  /* of each agent among those of its bin */
    uint32_t *start; /* the first slot of each bin, and then of the inactive agents */
} SpatialHash;

/* The rows for a hash in a world's table of fields. `bins` has spatial_bin_rows(agents) rows. */
#define SPATIAL_FIELDS(Struct, hash, agents, bins)       \
    FIELD(Struct, hash.bin, agents, FIELD_SCRATCH),      \
        FIELD(Struct, hash.rank, agents, FIELD_SCRATCH), \
        FIELD(Struct, hash.start, bins, FIELD_SCRATCH)

size_t spatial_bin_rows(size_t agents);

/* A shape for searches that typically reach this fraction of the side. */
C_LINKAGE SpatialShape spatial_shape(size_t agents, double reach, int dimensions,
                                     Boundary boundary);

/* A shape on a 3D torus, for searches that each serve `group` neighbouring slots. */
SpatialShape spatial_shape_for_groups(size_t agents, double reach, int group);

RULE uint32_t spatial_bins(const SpatialHash *hash)
{
    return hash->shape.nx * hash->shape.ny * hash->shape.nz;
}

RULE uint32_t spatial_axis_bin(uint32_t coordinate, uint32_t bins)
{
    return (uint32_t)((uint64_t)coordinate * bins >> 32);
}

RULE uint32_t spatial_bin(const SpatialHash *hash, Point at)
{
    const SpatialShape *shape = &hash->shape;
    uint32_t row =
        spatial_axis_bin(at.z, shape->nz) * shape->ny + spatial_axis_bin(at.y, shape->ny);
    return row * shape->nx + spatial_axis_bin(at.x, shape->nx);
}

RULE uint32_t spatial_slot(const SpatialHash *hash, size_t agent)
{
    return hash->start[hash->bin[agent]] + hash->rank[agent];
}

/* The active agents have the first slots. */
RULE uint32_t spatial_active_count(const SpatialHash *hash)
{
    return hash->start[spatial_bins(hash)];
}

/* The shortest way from one coordinate to another, in units of 2^-32 of the side. */
RULE float spatial_offset(uint32_t from, uint32_t to, Boundary boundary)
{
    return boundary == SPACE_TORUS ? (float)(int32_t)(to - from) : (float)((int64_t)to - from);
}

/* A fraction of the side that exceeds the rounding error in a search or a caller's distances. */
#define SEARCH_MARGIN 0x1p-19F

/* A range of bins along one axis. On a torus it may wrap from the last bin to the first. */
typedef struct {
    uint32_t first, count;
} BinRange;

/* The coordinates may lie beyond the edges. */
RULE BinRange spatial_bins_between(int64_t low, int64_t high, uint32_t bins, Boundary boundary)
{
    int64_t first = low * bins >> 32;
    int64_t last = high * bins >> 32;
    if (boundary == SPACE_WALLED || last - first >= bins) {
        first = boundary == SPACE_WALLED ? MAX(first, 0) : 0;
        last = boundary == SPACE_WALLED ? MIN(last, bins - 1) : bins - 1;
    }
    return LITERAL(BinRange, (uint32_t)(first < 0 ? first + bins : first),
                   (uint32_t)(last - first + 1));
}

RULE BinRange spatial_bin_range(uint32_t centre, float reach, uint32_t bins, Boundary boundary)
{
    int64_t extent = (int64_t)(MIN(reach, 1.0F) * 0x1p32F);
    return spatial_bins_between(centre - extent, centre + extent, bins, boundary);
}

/* Slots first to end - 1. */
typedef struct {
    uint32_t first, end;
} SlotRange;

/* A search in progress. Lengths are fractions of the side. */
typedef struct {
    Point centre;
    Vec3 half; /* the half-size of the box that is searched around */
    float reach;
    float bin_y, bin_z;
    BinRange xs, ys, zs;
    uint32_t y, z;     /* the next row of bins, counted along ys and zs */
    SlotRange wrapped; /* the part of the last row that lies beyond the edge */
} Search;

RULE Search search_around_box(const SpatialHash *hash, Point centre, Vec3 half, float reach)
{
    const SpatialShape *shape = &hash->shape;
    Search search;
    search.centre = centre;
    search.half = half;
    search.reach = MIN(reach, 2.0F) + SEARCH_MARGIN;
    search.bin_y = 1 / (float)shape->ny;
    search.bin_z = 1 / (float)shape->nz;
    search.xs = spatial_bin_range(centre.x, half.x + search.reach, shape->nx, shape->boundary);
    search.ys = spatial_bin_range(centre.y, half.y + search.reach, shape->ny, shape->boundary);
    search.zs.first = 0;
    search.zs.count = 1;
    if (shape->nz > 1)
        search.zs = spatial_bin_range(centre.z, half.z + search.reach, shape->nz, shape->boundary);
    search.y = search.z = search.wrapped.first = search.wrapped.end = 0;
    return search;
}

RULE Search search_around(const SpatialHash *hash, Point centre, float reach)
{
    return search_around_box(hash, centre, vec3(0, 0, 0), reach);
}

RULE uint32_t bin_range_at(BinRange range, uint32_t step, uint32_t bins)
{
    uint32_t bin = range.first + step;
    return bin < bins ? bin : bin - bins;
}

/* The gap along one axis between the box and a bin. */
RULE float search_gap(uint32_t centre, float half, uint32_t bin, float width, Boundary boundary)
{
    float apart = fabsf(((float)bin + 0.5F) * width - (float)centre * 0x1p-32F);
    if (boundary == SPACE_TORUS)
        apart = MIN(apart, 1 - apart);
    float gap = apart - half - 0.5F * width;
    return MAX(gap, 0.0F);
}

/* For up to this many rows of bins, search_narrow costs more than it saves. */
enum { FEW_ROWS = 4 };

/* Narrows `xs` to the part of a row of bins that is within reach. Returns false if none is. */
RULE bool search_narrow(const Search *search, const SpatialShape *shape, uint32_t y, uint32_t z,
                        BinRange *xs)
{
    float dy = search_gap(search->centre.y, search->half.y, y, search->bin_y, shape->boundary);
    float dz = search_gap(search->centre.z, search->half.z, z, search->bin_z, shape->boundary);
    float dx_squared = search->reach * search->reach - dy * dy - dz * dz;
    if (dx_squared >= 0)
        *xs = spatial_bin_range(search->centre.x, search->half.x + sqrtf(dx_squared), shape->nx,
                                shape->boundary);
    return dx_squared >= 0;
}

/* Gives the next range of slots, which may be empty. Returns false when there are no more. */
RULE bool search_next(Search *search, const SpatialHash *hash, SlotRange *slots)
{
    const SpatialShape *shape = &hash->shape;
    if (search->wrapped.first < search->wrapped.end) {
        *slots = search->wrapped;
        search->wrapped.end = 0;
        return true;
    }
    while (search->z < search->zs.count) {
        uint32_t y = bin_range_at(search->ys, search->y, shape->ny);
        uint32_t z = bin_range_at(search->zs, search->z, shape->nz);
        if (++search->y == search->ys.count) {
            search->y = 0;
            search->z++;
        }

        BinRange xs = search->xs;
        if (search->ys.count * search->zs.count > FEW_ROWS &&
            !search_narrow(search, shape, y, z, &xs))
            continue;

        const uint32_t *start = hash->start + (size_t)(z * shape->ny + y) * shape->nx;
        uint32_t end = xs.first + xs.count;
        slots->first = start[xs.first];
        slots->end = start[MIN(end, shape->nx)];
        if (end > shape->nx) {
            search->wrapped.first = start[0];
            search->wrapped.end = start[end - shape->nx];
        }
        return true;
    }
    return false;
}
