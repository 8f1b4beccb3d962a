/* Projects a cubic world onto the square that a view pans over. */
#pragma once

#include "base/host_device.h"

typedef struct {
    double x, y, z;
} Position;

/* All zero looks straight down, and suits a flat world too. */
typedef struct {
    Position right, down, toward; /* unit vectors */
    double middle;                /* half the side of the cube */
    double distance;              /* from the centre to the camera; 0 for no perspective */
    double scale;
} Projection;

RULE double position_dot(Position a, Position b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* A direction in camera space: x to the right, y down and z toward the camera. */
RULE Position project_direction(const Projection *projection, Position direction)
{
    Position rotated = {position_dot(projection->right, direction),
                        position_dot(projection->down, direction),
                        position_dot(projection->toward, direction)};
    return projection->scale > 0 ? rotated : direction;
}

/* The factor by which lengths are scaled, at the z that project_point gave. */
RULE double projection_scale(const Projection *projection, double z)
{
    return projection->distance > 0 ? projection->scale * projection->distance /
                                          (projection->distance - (z - projection->middle))
                                    : 1;
}

/* Where a point appears. z grows toward the camera, and is `middle` at the centre of the cube. */
RULE Position project_point(const Projection *projection, Position at)
{
    Position from_middle = {at.x - projection->middle, at.y - projection->middle,
                            at.z - projection->middle};
    Position rotated = project_direction(projection, from_middle);
    double size = projection_scale(projection, projection->middle + rotated.z);
    return LITERAL(Position, projection->middle + rotated.x * size,
                   projection->middle + rotated.y * size, projection->middle + rotated.z);
}
