/* Vectors, and replacements for the libm functions whose last bits differ between machines. */
#pragma once

#include "base/host_device.h"

#include <math.h>
#include <string.h>

typedef struct {
    float x, y;
} Vec2;

typedef struct {
    float x, y, z;
} Vec3;

RULE Vec3 vec3(float x, float y, float z)
{
    return LITERAL(Vec3, x, y, z);
}

RULE Vec3 vec3_add(Vec3 a, Vec3 b)
{
    return vec3(a.x + b.x, a.y + b.y, a.z + b.z);
}

RULE Vec3 vec3_sub(Vec3 a, Vec3 b)
{
    return vec3(a.x - b.x, a.y - b.y, a.z - b.z);
}

RULE Vec3 vec3_scale(Vec3 v, float factor)
{
    return vec3(v.x * factor, v.y * factor, v.z * factor);
}

RULE float vec3_dot(Vec3 a, Vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

RULE float vec3_length(Vec3 v)
{
    return sqrtf(vec3_dot(v, v));
}

/* The smallest length that a vector is divided by, which keeps every result finite. */
#define MIN_LENGTH 1e-12F

/* The zero vector stays zero. */
RULE Vec3 vec3_unit(Vec3 v)
{
    float length = vec3_length(v);
    return vec3_scale(v, 1 / MAX(length, MIN_LENGTH));
}

/* Converts 0 to pi radians to an angle: a fraction of a whole turn, in units of 2^-32. */
RULE uint32_t angle_of(float radians)
{
    return (uint32_t)(radians * (0x1p31F / 3.14159265F));
}

/* (cos, sin), within 2e-7: Taylor series about the nearest quarter turn. */
RULE Vec2 exact_direction(uint32_t angle)
{
    uint32_t quarter = (angle + (1U << 29)) >> 30;
    float r = (float)(int32_t)(angle - (quarter << 30)) * (3.14159265F / 0x1p31F);
    float r2 = r * r;
    float sine = r + r * r2 * (-1.0F / 6 + r2 * (1.0F / 120 + r2 * (-1.0F / 5040 + r2 / 362880)));
    float cosine = 1 + r2 * (-0.5F + r2 * (1.0F / 24 + r2 * (-1.0F / 720 + r2 / 40320)));
    float sign = quarter & 2 ? -1.0F : 1.0F;
    return LITERAL(Vec2, sign * (quarter & 1 ? -sine : cosine),
                   sign * (quarter & 1 ? cosine : sine));
}

RULE uint32_t bits_of_float(float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* The natural logarithm of a normal, positive number, by the series of atanh. */
RULE float exact_log(float value)
{
    const uint32_t sqrt_half_bits = 0x3f3504f3;
    uint32_t bits = bits_of_float(value);
    int32_t exponent = (int32_t)(bits - sqrt_half_bits) >> 23;
    bits -= (uint32_t)exponent << 23;
    float mantissa = 0; /* from sqrt(1/2) to sqrt(2) */
    memcpy(&mantissa, &bits, sizeof bits);

    float s = (mantissa - 1) / (mantissa + 1);
    float s2 = s * s;
    float series = 2 * s * (1 + s2 * (1.0F / 3 + s2 * (1.0F / 5 + s2 * (1.0F / 7 + s2 / 9))));
    return (float)exponent * 0.69314718F + series;
}

/* The nearest of eight compass points, counted from +x toward +y. */
RULE uint32_t compass_point(float x, float y)
{
    const float tan_sixteenth = 0.41421356F;
    if (fabsf(y) <= tan_sixteenth * fabsf(x))
        return x < 0 ? 4 : 0;
    if (fabsf(x) <= tan_sixteenth * fabsf(y))
        return y < 0 ? 6 : 2;
    if (y < 0)
        return x < 0 ? 5 : 7;
    return x < 0 ? 3 : 1;
}
