/* Maths that gives the same bits on every back end, because it uses only + - * / and square roots.
 * The series are summed in double precision, so each result is within one unit of a float. */
#pragma once

#include "language/runtime/state.h"

#define PI 3.14159265358979323846
#define ECO_LN_2 0.69314718055994530942

ECO_INLINE double eco_double_of_bits(uint64_t bits)
{
    double value = 0;
    __builtin_memcpy(&value, &bits, sizeof value);
    return value;
}

ECO_INLINE uint32_t eco_bits_of_float(float value)
{
    uint32_t bits = 0;
    __builtin_memcpy(&bits, &value, sizeof bits);
    return bits;
}

#define ECO_INFINITY eco_double_of_bits(0x7ff0000000000000)
#define ECO_NAN eco_double_of_bits(0x7ff8000000000000)

ECO_INLINE bool eco_is_finite(float value)
{
    return (eco_bits_of_float(value) & 0x7f800000) != 0x7f800000;
}

/* These keep the type of their arguments, and evaluate each once. */
#define ECO_CHOOSE(a, comparison, b)                    \
    ({                                                  \
        __typeof__((a) + (b)) eco_a = (a), eco_b = (b); \
        eco_a comparison eco_b ? eco_b : eco_a;         \
    })
#define eco_min(a, b) ECO_CHOOSE(a, >, b)
#define eco_max(a, b) ECO_CHOOSE(a, <, b)
#define eco_clamp(value, low, high) eco_min(eco_max(value, low), high)
#define eco_abs(value)                           \
    ({                                           \
        __typeof__((value) + 0) eco_a = (value); \
        eco_a < 0 ? -eco_a : eco_a;              \
    })

ECO_INLINE float eco_sqrt(float x)
{
#ifdef __CUDACC__
    return sqrtf(x);
#else
    return __builtin_sqrtf(x);
#endif
}

ECO_INLINE double eco_floor(double x)
{
    if (!(x > -0x1p52 && x < 0x1p52))
        return x;
    double whole = (double)(int64_t)x;
    return whole > x ? whole - 1 : whole;
}

ECO_INLINE double eco_ceil(double x)
{
    return 0 - eco_floor(-x);
}

/* A half rounds away from zero. */
ECO_INLINE double eco_round(double x)
{
    return x < 0 ? 0 - eco_floor(0.5 - x) : eco_floor(x + 0.5);
}

/* The sine of a number of whole turns, from its Taylor series on a quarter turn. */
ECO_LARGE double eco_sine_of_turns(double turns)
{
    double rest = turns - eco_floor(turns + 0.5);
    double x = 2 * PI * (rest > 0.25 ? 0.5 - rest : rest < -0.25 ? -0.5 - rest : rest);
    double sum = 1;
    for (int n = 14; n > 0; n -= 2)
        sum = 1 - sum * (x * x) * (1.0 / (n * (n + 1)));
    return x * sum;
}

ECO_INLINE float eco_sin(double x)
{
    return (float)eco_sine_of_turns(x * (0.5 / PI));
}

ECO_INLINE float eco_cos(double x)
{
    return (float)eco_sine_of_turns(x * (0.5 / PI) + 0.25);
}

/* The arctangent of 0 to 1, from its series about 0 or about 1. */
ECO_INLINE double eco_arctangent(double x)
{
    bool is_large = x > 0.41421356;
    double t = is_large ? (x - 1) / (x + 1) : x;
    double sum = 0;
    for (int n = 23; n > 0; n -= 2)
        sum = 1.0 / n - sum * (t * t);
    return (is_large ? PI / 4 : 0) + t * sum;
}

ECO_LARGE float eco_atan2(double y, double x)
{
    double across = x < 0 ? -x : x;
    double up = y < 0 ? -y : y;
    if (across == 0 && up == 0)
        return 0;
    double angle = up > across ? PI / 2 - eco_arctangent(across / up) : eco_arctangent(up / across);
    angle = x < 0 ? PI - angle : angle;
    return (float)(y < 0 ? -angle : angle);
}

ECO_LARGE double eco_exponential(double x)
{
    if (!(x > -200 && x < 200))
        return x < 0 ? 0 : x * ECO_INFINITY;
    double twos = eco_floor(x * (1 / ECO_LN_2) + 0.5);
    double rest = x - twos * ECO_LN_2;
    double sum = 1;
    for (int n = 10; n > 0; n--)
        sum = 1 + sum * rest * (1.0 / n);
    return sum * eco_double_of_bits((uint64_t)(twos + 1023) << 52);
}

/* From the series of atanh, on a mantissa from sqrt(1/2) to sqrt(2). */
ECO_LARGE double eco_logarithm(double x)
{
    if (!(x > 0 && x < ECO_INFINITY))
        return x == 0 ? -ECO_INFINITY : x < 0 ? ECO_NAN : x;
    uint64_t bits = 0;
    __builtin_memcpy(&bits, &x, sizeof bits);
    int64_t twos = (int64_t)(bits - 0x3fe6a09e667f3bcd) >> 52;
    double mantissa = eco_double_of_bits(bits - ((uint64_t)twos << 52));
    double t = (mantissa - 1) / (mantissa + 1);
    double sum = 0;
    for (int n = 15; n > 0; n -= 2)
        sum = 1.0 / n + sum * (t * t);
    return (double)twos * ECO_LN_2 + 2 * t * sum;
}

ECO_INLINE float eco_exp(double x)
{
    return (float)eco_exponential(x);
}

/* Near 0 the exponential would lose the result to cancellation, so a series is used there. */
ECO_INLINE float eco_tanh(double x)
{
    if (x > -0.01 && x < 0.01)
        return (float)(x - x * x * x * (1.0 / 3 - x * x * (2.0 / 15)));
    return (float)(1 - 2 / (eco_exponential(2 * x) + 1));
}

ECO_INLINE float eco_log(double x)
{
    return (float)eco_logarithm(x);
}

ECO_INLINE float eco_pow(double x, double y)
{
    if (y == 0)
        return 1;
    if (x >= 0 || y != eco_floor(y))
        return eco_exp(y * eco_logarithm(x));
    float size = eco_exp(y * eco_logarithm(-x));
    return y / 2 == eco_floor(y / 2) ? size : -size;
}

ECO_INLINE Vec eco_vec(float x, float y, float z)
{
    Vec v = {x, y, z};
    return v;
}

ECO_INLINE Vec eco_add(Vec a, Vec b)
{
    return eco_vec(a.x + b.x, a.y + b.y, a.z + b.z);
}

ECO_INLINE Vec eco_subtract(Vec a, Vec b)
{
    return eco_vec(a.x - b.x, a.y - b.y, a.z - b.z);
}

ECO_INLINE Vec eco_times(Vec v, float factor)
{
    return eco_vec(v.x * factor, v.y * factor, v.z * factor);
}

ECO_INLINE float eco_dot(Vec a, Vec b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

ECO_INLINE float eco_length(Vec v)
{
    return eco_sqrt(eco_dot(v, v));
}

/* The zero vector stays zero. */
ECO_INLINE Vec eco_unit(Vec v)
{
    float length = eco_length(v);
    return length > 0 ? eco_times(v, 1 / length) : v;
}
