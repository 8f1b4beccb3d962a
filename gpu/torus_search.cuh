/* A search of a spatial hash on a 3D torus, in 32-bit arithmetic and with few registers. */
#pragma once

#include "core/spatial_hash.h"

RULE BinRange torus_bin_range(uint32_t centre, float reach, uint32_t bins)
{
    uint32_t extent = (uint32_t)(MIN(reach, 0.49F) * 0x1p32F);
    uint32_t low = centre - extent;
    uint32_t high = centre + extent;
    uint32_t first = spatial_axis_bin(low, bins);
    uint32_t count = spatial_axis_bin(high, bins) + 1 - first + (high < low ? bins : 0);
    return reach < 0.49F && count <= bins ? BinRange{first, count} : BinRange{0, bins};
}

/* Calls `visit(first, end)` for ranges of slots that hold every agent within reach, each once. */
template <class Visitor>
RULE void search_torus(const SpatialHash *hash, Point at, float reach, Visitor visit)
{
    const SpatialShape shape = hash->shape;
    reach = MIN(reach, 2.0F) + SEARCH_MARGIN;
    const BinRange ys = torus_bin_range(at.y, reach, shape.ny);
    const BinRange zs = torus_bin_range(at.z, reach, shape.nz);
    const float bin_y = 1 / (float)shape.ny;
    const float bin_z = 1 / (float)shape.nz;
#pragma unroll 1
    for (uint32_t z_step = 0; z_step < zs.count; z_step++) {
        uint32_t z = bin_range_at(zs, z_step, shape.nz);
        float dz = search_gap(at.z, 0, z, bin_z, SPACE_TORUS);
#pragma unroll 1
        for (uint32_t y_step = 0; y_step < ys.count; y_step++) {
            uint32_t y = bin_range_at(ys, y_step, shape.ny);
            float dy = search_gap(at.y, 0, y, bin_y, SPACE_TORUS);
            float dx_squared = reach * reach - dy * dy - dz * dz;
            if (dx_squared < 0)
                continue;
            BinRange xs = torus_bin_range(at.x, sqrtf(dx_squared), shape.nx);
            uint32_t row = (z * shape.ny + y) * shape.nx;
            uint32_t end = xs.first + xs.count;
            visit(hash->start[row + xs.first], hash->start[row + MIN(end, shape.nx)]);
            if (end > shape.nx)
                visit(hash->start[row], hash->start[row + end - shape.nx]);
        }
    }
}
