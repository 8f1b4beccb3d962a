/* Means and standard deviations, summed in integers so that any order gives the same bits. */
#pragma once

#include "base/host_device.h"

/* Holds up to 2^32 values, each scaled to an integer from 0 to 2^30. A square is split in two so
 * that its sum cannot overflow. */
typedef struct {
    int64_t count, sum, squares_high, squares_low;
} Moments;

enum { MOMENTS_BITS = 30 };

/* `scale` comes from moments_scale. */
RULE void moments_add(Moments *moments, float value, float scale)
{
    int64_t scaled = (int32_t)(value * scale);
    int64_t square = scaled * scaled;
    moments->count++;
    moments->sum += scaled;
    moments->squares_high += square >> MOMENTS_BITS;
    moments->squares_low += square & ((1 << MOMENTS_BITS) - 1);
}

/* The power of two that best fits values from 0 to `largest`. */
float moments_scale(double largest);

/* Both are NAN for no values. The deviation is the population's, not the sample's. */
double moments_mean(const Moments *moments, float scale);
double moments_deviation(const Moments *moments, float scale);

/* sum / count, or NAN if the count is 0. */
double mean_of(double sum, int64_t count);
