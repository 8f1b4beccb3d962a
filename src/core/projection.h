/* How a cube is flattened onto the square that a view pans over. */
#pragma once

#include "base/portable.h"

typedef struct {
    double x, y, z;
} Position;

/* All zero looks straight down, and suits a flat world too. */
typedef struct {
    Position right, down, toward; /* unit vectors */
    double middle;                /* half the side of the cube */
    double distance;              /* from there to the eye; 0 for no perspective */
    double scale;
} Projection;

RULE double position_dot(Position a, Position b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* A direction as the eye sees it: x to the right, y down and z toward the eye. */
RULE Position project_direction(const Projection *projection, Position way)
{
    Position turned = {position_dot(projection->right, way), position_dot(projection->down, way),
                       position_dot(projection->toward, way)};
    return projection->scale > 0 ? turned : way;
}

/* How large a length seems, at the z that project_point gave. */
RULE double projection_scale(const Projection *projection, double z)
{
    return projection->distance > 0 ? projection->scale * projection->distance /
                                          (projection->distance - (z - projection->middle))
                                    : 1;
}

/* Where a place appears. z is its nearness, and is `middle` at the middle of the cube. */
RULE Position project_point(const Projection *projection, Position at)
{
    Position from_middle = {at.x - projection->middle, at.y - projection->middle,
                            at.z - projection->middle};
    Position seen = project_direction(projection, from_middle);
    double size = projection_scale(projection, projection->middle + seen.z);
    Position flat = {projection->middle + seen.x * size, projection->middle + seen.y * size,
                     projection->middle + seen.z};
    return flat;
}
