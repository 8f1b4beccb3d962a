/* How a cube is flattened onto the square that a view pans over. */
#pragma once

#include "core/portable.h"

typedef struct {
    double x, y, z;
} Place;

/* All zero looks straight down, and suits a flat world too. */
typedef struct {
    Place right, down, toward; /* unit vectors */
    double middle;             /* half the side of the cube */
    double distance;           /* from there to the eye; 0 for no perspective */
    double scale;
} Eye;

RULE double place_dot(Place a, Place b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* A direction as the eye sees it: x to the right, y down and z toward the eye. */
RULE Place eye_turn(const Eye *eye, Place way)
{
    Place turned = {place_dot(eye->right, way), place_dot(eye->down, way),
                    place_dot(eye->toward, way)};
    return eye->scale > 0 ? turned : way;
}

/* How large a length seems, at the z that eye_project gave. */
RULE double eye_magnification(const Eye *eye, double z)
{
    return eye->distance > 0 ? eye->scale * eye->distance / (eye->distance - (z - eye->middle)) : 1;
}

/* Where a place appears. z is its nearness, and is `middle` at the middle of the cube. */
RULE Place eye_project(const Eye *eye, Place at)
{
    Place from_middle = {at.x - eye->middle, at.y - eye->middle, at.z - eye->middle};
    Place seen = eye_turn(eye, from_middle);
    double size = eye_magnification(eye, eye->middle + seen.z);
    Place flat = {eye->middle + seen.x * size, eye->middle + seen.y * size, eye->middle + seen.z};
    return flat;
}
